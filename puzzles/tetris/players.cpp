// The tables of names and weights, and the player file's format.
#include "puzzles/tetris/players.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "puzzles/common/json.h"
#include "puzzles/common/text.h"
#include "puzzles/tetris/setting.h"

namespace evo::tetris {
namespace {

constexpr int format_version = 1;
constexpr const char* format_name = "evopuzzle tetris player";

struct FeatureRow {
  const char* name;
  int most;  // a bound on its value, on the highest board
};

// In the order of Feature.
constexpr std::array<FeatureRow, feature_count> feature_rows{{
    {"landing_height", 30},
    {"eroded_cells", 16},
    {"row_transitions", 300},
    {"column_transitions", 310},
    {"holes", 300},
    {"wells", 2325},
    {"fast_wells", 2325},
    {"hole_depth", 300},
    {"rows_with_holes", 30},
    {"diversity", 5},
    {"lines", 4},
    {"tetrises", 1},
    {"wall_contact", 4},
    {"block_contact", 10},
    {"floor_contact", 4},
    {"pile_height", 30},
    {"blocks", 300},
    {"weighted_blocks", 4650},
    {"connected_holes", 150},
    {"column_holes", 10},
    {"bumpiness", 270},
    {"deepest_well", 30},
    {"pits", 5},
    {"clearable_lines", 4},
    {"highest_hole", 30},
    {"hole_row_gaps", 10},
    {"gaps_to_dig", 300},
    {"open_row_gaps", 10},
    {"lowest_column", 30},
    {"steps", 9},
    {"sz_room", 60},
    {"jl_room", 60},
}};

struct NamedSet {
  const char* name;
  FeatureSet features;
};

constexpr auto named_sets = [] {
  using enum Feature;
  return std::to_array<NamedSet>({
      {"rich",
       {landing_height, eroded_cells, row_transitions, column_transitions, holes, fast_wells, hole_depth,
        rows_with_holes, pile_height, highest_hole, hole_row_gaps, gaps_to_dig, open_row_gaps, lowest_column,
        steps, sz_room, jl_room}},
      {"dellacherie", {landing_height, eroded_cells, row_transitions, column_transitions, holes, wells}},
      {"bcts",
       {landing_height, eroded_cells, row_transitions, column_transitions, holes, wells, hole_depth,
        rows_with_holes}},
      {"dt",
       {landing_height, eroded_cells, row_transitions, column_transitions, holes, fast_wells, hole_depth,
        rows_with_holes, diversity}},
      {"bergstrom", {weighted_blocks, holes, hole_depth, lines, wall_contact, block_contact, floor_contact}},
      {"flom", {lines, pile_height, bumpiness, holes, wells}},
      {"lewis",
       {weighted_blocks, connected_holes, lines, bumpiness, tetrises, pits, clearable_lines, deepest_well, blocks,
        column_holes}},
  });
}();

// From Scherrer, Ghavamzadeh, Gabillon, Lesner and Geist (JMLR 2015), and their simulator, mdptetris.
struct Published {
  const char* name;
  const char* features;
  std::array<double, 9> weights;  // in the order of Feature
};

constexpr std::array<Published, 4> published{{
    {"dellacherie", "dellacherie", {-1, 1, -1, -1, -4, -1}},
    {"bcts", "bcts", {-12.629, 6.601974, -9.215815, -19.77356, -13.08335, -10.48747, -1.611863, -24.04087}},
    {"dt10", "dt", {-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27}},
    {"dt20", "dt", {-2.68, 1.38, -2.41, -6.32, 2.03, -2.71, -0.43, -9.48, 0.89}},
}};

using RealWeights = std::array<double, feature_count>;

std::vector<Feature> members(FeatureSet features) {
  std::vector<Feature> list;
  for (int number = 0; number < feature_count; ++number) {
    if (features.has(static_cast<Feature>(number))) list.push_back(static_cast<Feature>(number));
  }
  return list;
}

Feature feature_named(std::string_view text) {
  std::string name = lower_case(trimmed(text));
  std::ranges::replace_if(name, [](char letter) { return letter == '-' || letter == ' '; }, '_');
  std::vector<std::string_view> names;
  for (const FeatureRow& row : feature_rows) {
    if (name == row.name) return static_cast<Feature>(names.size());
    names.emplace_back(row.name);
  }
  throw InputError(fmt::format("{} is not a feature; they are {}",
                               Json(text).dump(-1, ' ', false, Json::error_handler_t::replace),
                               fmt::join(names, ", ")));
}

// The largest power of ten under which no weighted sum can overflow, up to five digits and a bit.
Player whole_numbered(FeatureSet features, RealWeights weights) {
  constexpr double largest_weight = 250'000;
  constexpr double largest_sum = 1e9;
  const double largest = std::abs(std::ranges::max(weights, {}, [](double weight) { return std::abs(weight); }));
  if (largest < 1e-300) throw InputError("every weight is 0, or too near it");
  double sum = 0;
  for (int feature = 0; feature < feature_count; ++feature) {
    sum += std::abs(weights[feature]) / largest * feature_rows[feature].most;
  }
  const double power = std::floor(std::log10(std::min(largest_weight, largest_sum / sum)) - std::log10(largest));
  Player player{features};
  for (int feature = 0; feature < feature_count; ++feature) {
    player.weights[feature] = static_cast<std::int32_t>(std::lround(weights[feature] * std::pow(10, power)));
  }
  return player;
}

SavedPlayer player_from_json(const Json& json) {
  if (!json.is_object() || json.value("format", Json(format_name)) != format_name ||
      !json.value("weights", Json()).is_object()) {
    throw InputError(R"(not a Tetris player, which has "weights": {"holes": -4, ...}; 'tetris train' writes one)");
  }
  check_version(json.value("version", Json(format_version)), format_version);
  FeatureSet features;
  RealWeights weights{};
  for (const auto& [name, weight] : json["weights"].items()) {
    const Feature feature = feature_named(name);
    if (features.has(feature)) throw InputError(name_of(feature) + " is given twice");
    if (!weight.is_number()) throw InputError(fmt::format("the weight of {} must be a finite number", name));
    features.add(feature);
    weights[static_cast<int>(feature)] = weight;
  }
  SavedPlayer saved{whole_numbered(features, weights)};
  if (const Json board = json.value("board", Json()); !board.is_null()) {
    if (!board.is_array() || board.size() != 2 || !board[0].is_number_integer() || !board[1].is_number_integer()) {
      throw InputError("'board' needs a width and a height, as in [10, 20]");
    }
    saved.height = in_context("'board'", [&] { return checked_height(board[0], board[1]); });
  }
  return saved;
}

}  // namespace

std::string name_of(Feature feature) { return feature_rows.at(static_cast<int>(feature)).name; }

std::vector<std::string> feature_set_names() {
  std::vector<std::string> names(named_sets.size());
  std::ranges::transform(named_sets, names.begin(), &NamedSet::name);
  return names;
}

FeatureSet read_features(const std::string& text) {
  for (const auto& [name, features] : named_sets) {
    if (lower_case(text) == name) return features;
  }
  const std::vector<std::string> names = Line{1, text}.fields();
  if (names.size() < 2) {
    throw InputError(fmt::format("'{}' is not one of {}, nor a list of two features or more", text,
                                 fmt::join(feature_set_names(), ", ")));
  }
  FeatureSet features;
  for (const std::string& name : names) features.add(feature_named(name));
  return features;
}

std::string features_text(FeatureSet features) {
  const auto* const named = std::ranges::find(named_sets, features, &NamedSet::features);
  if (named != named_sets.end()) return named->name;
  std::string text;
  for (const Feature feature : members(features)) text += (text.empty() ? "" : ",") + name_of(feature);
  return text;
}

SavedPlayer read_player(const std::string& name) {
  for (const Published& row : published) {
    if (lower_case(name) != row.name) continue;
    const FeatureSet features = read_features(row.features);
    RealWeights weights{};
    for (int gene = 0; const Feature feature : members(features)) {
      weights[static_cast<int>(feature)] = row.weights.at(gene++);
    }
    return {whole_numbered(features, weights)};
  }
  std::error_code error;
  if (name != "-" && !std::filesystem::exists(name, error)) {
    throw InputError(name + ": no such file, and not one of the players dellacherie, bcts, dt10 and dt20");
  }
  return read_json_file(name, player_from_json);
}

Json player_to_json(const Player& player, int height) {
  Json weights;
  for (const Feature feature : members(player.features)) {
    weights[name_of(feature)] = player.weights[static_cast<int>(feature)];
  }
  return {{"format", format_name}, {"version", format_version}, {"board", {width, height}}, {"weights", weights}};
}

}  // namespace evo::tetris
