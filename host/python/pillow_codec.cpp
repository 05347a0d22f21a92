// Python's exceptions become the runtime errors that a codec throws.
#include "host/python/pillow_codec.h"

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

namespace evo::python {
namespace {

namespace nb = nanobind;

template <class Work>
auto with_pillow(Work work) {
  const nb::gil_scoped_acquire gil;
  try {
    return work(nb::module_::import_("evopuzzle._pictures"));
  } catch (const nb::python_error& error) {
    throw std::runtime_error(nb::str(error.value()).c_str());
  }
}

std::optional<Picture> decode_by_pillow(std::string_view bytes) {
  return with_pillow([&](const nb::module_& pictures) {
    return nb::cast<std::optional<Picture>>(pictures.attr("decode")(nb::bytes(bytes.data(), bytes.size())));
  });
}

bool pillow_can_encode(const std::string& extension) {
  return with_pillow(
      [&](const nb::module_& pictures) { return nb::cast<bool>(pictures.attr("can_encode")(extension)); });
}

std::optional<std::string> encode_by_pillow(const Picture& picture, const std::string& extension) {
  return with_pillow([&](const nb::module_& pictures) {
    const auto bytes = nb::cast<nb::bytes>(pictures.attr("encode")(picture, extension));
    return std::string(bytes.c_str(), bytes.size());
  });
}

Picture resize_by_pillow(const Picture& picture, Size size) {
  return with_pillow([&](const nb::module_& pictures) {
    return nb::cast<Picture>(pictures.attr("resize")(picture, size.width, size.height));
  });
}

void paint_by_pillow(Picture& picture, const Scene& scene) {
  picture = with_pillow([&](const nb::module_& pictures) {
    nb::list shapes, labels;
    for (const auto& [corners, fill] : scene.shapes) {
      nb::list points;
      for (const Point& corner : corners) points.append(nb::make_tuple(corner.x, corner.y));
      shapes.append(nb::make_tuple(points, fill));
    }
    for (const Scene::Label& label : scene.labels)
      labels.append(
          nb::make_tuple(nb::make_tuple(label.centre.x, label.centre.y), label.text, label.height, label.ink));
    return nb::cast<Picture>(pictures.attr("paint")(picture, shapes, labels));
  });
}

}  // namespace

const Codec& pillow_codec() {
  static const Codec codec{
      decode_by_pillow, pillow_can_encode,
      encode_by_pillow, resize_by_pillow,
      paint_by_pillow,  [](std::string_view, std::size_t, std::size_t) { return std::optional<Archive>(); }};
  return codec;
}

}  // namespace evo::python
