// The jigsaw's defaults, its saved form and its results.
#include "puzzles/jigsaw/puzzle.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <nlohmann/json.hpp>

#include "puzzles/common/errors.h"
#include "puzzles/common/ga_settings.h"
#include "puzzles/jigsaw/rules.h"
#include "puzzles/jigsaw/sample.h"
#include "puzzles/pictures/picture_files.h"

namespace evo::jigsaw {
namespace {

constexpr int format_version = 1;
constexpr int drawing_side = 1200;

// A time limit earns as many as one core would take through a hundred generations in it.
std::uint32_t default_population(int pieces, const Budget& budget) {
  constexpr double pieces_placed_per_second = 10e6;
  constexpr double most_pieces_in_all = 200e6;
  const double least = pieces <= 2000 ? 256 : 128;
  const double earned = std::min(budget.seconds.value_or(0) * pieces_placed_per_second / 100, most_pieces_in_all);
  return std::bit_floor(static_cast<std::uint32_t>(std::clamp(earned / pieces, least, 65536.0)));
}

class Jigsaw final : public Puzzle {
 public:
  Jigsaw(Tiles tiles, std::optional<Key> key) : tiles_(std::move(tiles)), key_(std::move(key)) {}

  [[nodiscard]] const PuzzleKind& kind() const override { return jigsaw::kind(); }

  // A line of JSON, then the pixels of the whole picture.
  [[nodiscard]] std::string save() const override {
    const Picture picture = assemble(tiles_, input_order(tiles_.grid.pieces()));
    const Json header{{"version", format_version},
                      {"size", {picture.size.width, picture.size.height}},
                      {"channels", picture.format.channels},
                      {"bits", picture.format.bits},
                      {"piece", piece_json()},
                      {"key", key_ ? key_to_json(*key_) : Json()}};
    return header.dump() + '\n' + picture.pixels;
  }

  void resolve(Settings& settings, const Budget& budget) const override {
    default_to_ga(settings, {.island_size = default_population(tiles_.grid.pieces(), budget)});
    settings.default_to("mutation", Options().mutation);
    if (settings.word("schedule") == "resident") {
      throw InputError("--schedule resident is for small problems; a jigsaw runs in phases");
    }
  }

  [[nodiscard]] Budget default_budget(const Settings& /*settings*/) const override {
    return {.generations = 200, .patience = 10};
  }

  [[nodiscard]] std::unique_ptr<Search> make_search(Device& device, const Settings& settings) const override {
    const Options options{ga_options(settings), settings.number("mutation")};
    return EVO_DISPATCH(jigsaw::make_search, device, borders_of(tiles_), options);
  }

  [[nodiscard]] Cost rescore(const Elite& elite, const Settings& /*settings*/) const override {
    if (!rules_ || elite.evidence != rules_evidence_) {
      rules_.emplace(tiles_, Elite::unpack<Piece>(elite.evidence));
      rules_evidence_ = elite.evidence;
    }
    return rules_->cost(elite.genes<Piece>());
  }

  [[nodiscard]] std::string text(const Elite& elite) const override {
    const Size piece = tiles_.piece_size();
    std::string text = fmt::format("{}x{} pieces of {}x{} pixels\n", tiles_.grid.columns, tiles_.grid.rows,
                                   piece.width, piece.height);
    if (key_) {
      const Accuracy right = accuracy(*key_, elite.genes<Piece>(), tiles_);
      text += fmt::format("accuracy: {:.2f}% of neighbours, {:.2f}% of pieces in place\n", 100 * right.neighbour,
                          100 * right.direct);
    }
    return text;
  }

  void describe(const Elite& elite, Json& fields) const override {
    const Order order = elite.genes<Piece>();
    fields["rows"] = tiles_.grid.rows;
    fields["columns"] = tiles_.grid.columns;
    fields["piece"] = piece_json();
    fields["order"] = order;
    fields["turns"] = std::vector<int>(order.size());
    if (!key_) return;
    const Accuracy right = accuracy(*key_, order, tiles_);
    const Accuracy by_index = accuracy_by_index(*key_, order);
    fields["neighbour"] = right.neighbour;
    fields["direct"] = right.direct;
    fields["neighbour_by_index"] = by_index.neighbour;
    fields["direct_by_index"] = by_index.direct;
  }

  [[nodiscard]] Drawing draw(const Elite& elite) const override {
    if (!pictures_available()) return Puzzle::draw(elite);
    return {"image/jpeg",
            encode_picture(shrink_picture(assemble(tiles_, elite.genes<Piece>()), drawing_side), ".jpg")};
  }

  [[nodiscard]] std::string file(const Elite& elite, std::string_view extension) const override {
    if (extension == ".txt") return text(elite);
    return encode_picture(assemble(tiles_, elite.genes<Piece>()), extension);
  }
  [[nodiscard]] std::string usual_extension() const override { return pictures_available() ? ".png" : ".txt"; }
  void check_format(const std::filesystem::path& output) const override { check_picture_format(output); }

 private:
  [[nodiscard]] Json piece_json() const { return {tiles_.piece_size().width, tiles_.piece_size().height}; }

  Tiles tiles_;
  std::optional<Key> key_;

  // All the elites of a search have the same evidence.
  mutable std::optional<Rules> rules_;
  mutable std::vector<std::byte> rules_evidence_;
};

std::unique_ptr<Puzzle> load(std::string_view saved) {
  const std::string name = "the saved jigsaw";
  const std::size_t line = saved.find('\n');
  try {
    const Json header = Json::parse(saved.substr(0, line));
    if (header.at("version") > format_version) throw InputError(name + " is from a newer evopuzzle");
    const auto size = [&](const char* field) { return Size{header.at(field).at(0), header.at(field).at(1)}; };
    const Picture picture{
        size("size"), {header.at("channels"), header.at("bits")}, std::string(saved.substr(line + 1))};
    const Grid grid = grid_of(picture.size, size("piece"), name);
    std::optional<Key> key;
    if (!header.at("key").is_null()) key = key_from_json(header["key"], name);
    if (!picture.format.valid() || picture.pixels.size() != picture.offset({0, picture.size.height}) ||
        (key && key->grid != grid)) {
      throw InputError(name + " is damaged: its parts are of different sizes");
    }
    return make_puzzle(cut(picture, size("piece"), name), key);
  } catch (const Json::exception&) {
    throw InputError(name + " is damaged: its first line is not its header");
  }
}

std::unique_ptr<Puzzle> sample() {
  Shuffled puzzle = shuffle(cut(clouds({42, 30}, 1, 30), {6, 5}, "the sample"), 1);
  return make_puzzle(std::move(puzzle.tiles), std::move(puzzle.key));
}

}  // namespace

const PuzzleKind& kind() {
  static const PuzzleKind kind{
      .name = "jigsaw",
      .methods = {{"growth", "children grow from their parents' shared seams, then the surest piece first"}},
      .parameters = ga_parameters({{"mutation", "The chance that a piece inherits no neighbour"}}),
      .load = load,
      .sample = sample};
  return kind;
}

std::unique_ptr<Puzzle> make_puzzle(Tiles tiles, std::optional<Key> key) {
  return std::make_unique<Jigsaw>(std::move(tiles), std::move(key));
}

}  // namespace evo::jigsaw
