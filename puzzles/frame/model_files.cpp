// A model as JSON.
#include "puzzles/frame/model_files.h"

#include <algorithm>

#include "puzzles/common/json.h"

namespace evo::frame {
namespace {

constexpr int model_version = 1;
constexpr std::string_view model_format = "evopuzzle frame rater";

const char* name_of(Wiring wiring) { return wiring == Wiring::dense ? "dense" : "alfs"; }

}  // namespace

std::string model_file(const Model& model, const Json& report) {
  Json json{{"format", model_format}, {"version", model_version}, {"network", name_of(model.wiring)}};
  json.update(report);
  json.update(
      {{"usual", model.usual}, {"centres", model.centres}, {"spreads", model.spreads}, {"genes", model.genes}});
  return json.dump(1) + '\n';
}

Model read_model(const std::filesystem::path& path) {
  return read_json_file(path, [](const Json& json) {
    if (!json.is_object() || json.value("format", "") != model_format)
      throw InputError("it is not a model from 'frame train'");
    check_version(json.at("version"), model_version);
    const bool dense = json.at("network") == name_of(Wiring::dense);
    if (!dense && json["network"] != name_of(Wiring::alfs))
      throw InputError("'network' is neither dense nor alfs");
    Model model{dense ? Wiring::dense : Wiring::alfs, json.at("genes"), json.at("centres"), json.at("spreads"),
                json.at("usual")};
    const Network network = network_of(model.wiring);
    if (std::ssize(model.genes) != network.genes() || std::ssize(model.centres) != (dense ? network.inputs : 0) ||
        model.spreads.size() != model.centres.size() || std::ranges::count(model.spreads, 0) != 0) {
      throw InputError("its genes, centres and spreads do not fit its network");
    }
    const auto is_finite = [](float number) { return std::isfinite(number); };
    for (const std::vector<float>& numbers : {model.genes, model.centres, model.spreads, {model.usual}}) {
      if (!std::ranges::all_of(numbers, is_finite)) throw InputError("a number is too large");
    }
    return model;
  });
}

}  // namespace evo::frame
