// evopuzzle._core, which evopuzzle/_core.pyi describes. Every search releases the GIL.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include "host/python/pillow_codec.h"
#include "host/python/puzzles.h"
#include "host/report/json_lines.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/limits.h"
#include "puzzles/pictures/picture_files.h"

namespace evo::python {
namespace {

namespace nb = nanobind;

template <class Number, int Dimensions>
using Array = nb::ndarray<const Number, nb::ndim<Dimensions>, nb::c_contig, nb::device::cpu>;

template <class Items>
nb::bytes bytes_of(const Items& items) {
  return nb::bytes(items.data(), items.size() * sizeof(typename Items::value_type));
}

template <class Owner, class Items>
auto as_bytes(Items Owner::* member) {
  return [member](const Owner& owner) { return bytes_of(owner.*member); };
}

void make_picture(Picture* place, int width, int height, int channels, int bits, const nb::bytes& pixels) {
  const PixelFormat format{channels, bits};
  if (width < 1 || height < 1 || !format.valid() || pixels.size() != format.bytes() * width * height)
    throw InputError("these pixels make no picture");
  new (place) Picture{{width, height}, format, {pixels.c_str(), pixels.size()}};
}

void translate(const std::exception_ptr& failure, void* /*payload*/) {
  try {
    std::rethrow_exception(failure);
  } catch (const InputError& error) {
    PyErr_Format(PyExc_ValueError, "%s", error.what());  // which mends a name that is not UTF-8
  } catch (const DiskError& error) {
    PyErr_Format(PyExc_OSError, "%s", error.what());
  }
}

void add_classes(nb::module_& core) {
  nb::class_<Picture>(core, "Picture")
      .def("__init__", make_picture)
      .def_prop_ro("shape",
                   [](const Picture& picture) {
                     return nb::make_tuple(picture.size.height, picture.size.width, picture.format.channels);
                   })
      .def_prop_ro("bits", [](const Picture& picture) { return picture.format.bits; })
      .def_prop_ro("pixels", as_bytes(&Picture::pixels));
  nb::class_<Monitor>(core, "Monitor")
      .def(nb::init())
      .def("stop", &Monitor::stop)
      .def("progress", &Monitor::progress)
      .def_ro("notes", &Monitor::notes)
      .def_ro("warnings", &Monitor::warnings);
  nb::class_<SearchResult>(core, "SearchResult")
      .def_ro("json", &SearchResult::json)
      .def_ro("text", &SearchResult::text)
      .def_prop_ro("drawing",
                   [](const SearchResult& result) {
                     return nb::make_tuple(result.drawing.media_type, bytes_of(result.drawing.bytes));
                   })
      .def_ro("picture", &SearchResult::picture)
      .def_ro("placements", &SearchResult::placements)
      .def_ro("columns", &SearchResult::columns);
  nb::class_<SolvedGrids>(core, "SolvedGrids")
      .def_ro("json", &SolvedGrids::json)
      .def_ro("cells", &SolvedGrids::cells)
      .def_prop_ro("grids", as_bytes(&SolvedGrids::grids))
      .def_prop_ro("status", as_bytes(&SolvedGrids::status))
      .def_prop_ro("unique", as_bytes(&SolvedGrids::unique))
      .def_prop_ro("signatures", as_bytes(&SolvedGrids::signatures));
}

void add_functions(nb::module_& core) {
  const nb::call_guard<nb::gil_scoped_release> without_gil;
  core.def("solve_jigsaw", solve_jigsaw, without_gil);
  core.def("shuffle_jigsaw", shuffle_jigsaw, nb::arg(), nb::arg(), nb::arg().none(), without_gil);
  core.def(
      "assemble_jigsaw",
      [](Monitor& monitor, const Keywords& keywords, const Array<float, 3>& costs) {
        return assemble_jigsaw(monitor, keywords, {costs.data(), costs.size()});
      },
      without_gil);
  core.def("solve_eternity", solve_eternity, without_gil);
  core.def(
      "solve_sudoku",
      [](Monitor& monitor, const Keywords& keywords, bool framed, const Array<std::uint8_t, 2>& grids,
         const std::string& text) {
        return solve_sudoku(monitor, keywords, framed, {grids.data(), grids.size()}, grids.shape(1), text);
      },
      without_gil);
  core.def("solve_sliding", solve_sliding, without_gil);
  core.def("train_tetris", train_tetris, without_gil);
  core.def("evaluate_tetris", evaluate_tetris, without_gil);
  core.def("evolve_tictactoe", evolve_tictactoe, without_gil);
  core.def("resume", resume, without_gil);
  core.def(
      "devices",
      [] {
        std::string lines;
        for (const DeviceInfo& gpu : list_gpus().gpus) lines += device_json(gpu);
        return lines + device_json(open_cpu()->info());
      },
      without_gil);
}

}  // namespace
}  // namespace evo::python

NB_MODULE(_core, core) {  // NOLINT(performance-unnecessary-value-param)
  using namespace evo::python;
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  evo::use_codec(pillow_codec());
  core.attr("version") = EVO_VERSION;
  core.attr("most_pixels") = evo::limits::pixels;
  add_classes(core);
  add_functions(core);
}
