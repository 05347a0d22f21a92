// Inferring a set's rim, size and order of sides from its structure.
#include "puzzles/eternity/piece_set.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <span>

#include "puzzles/common/errors.h"
#include "puzzles/common/text.h"
#include "puzzles/eternity/real_set.h"
#include "puzzles/eternity/rules.h"

namespace evo::eternity {
namespace {

constexpr std::string_view side_letters = "NESW";
constexpr int corners = 4;

// How many pieces have each number of rim sides.
struct Census {
  int inner = 0;
  int edge = 0;
  int corner = 0;
  int other = 0;

  static Census of(Size size) {
    return {(size.width - 2) * (size.height - 2), 2 * (size.width + size.height - 4), corners};
  }

  static Census of(const Listing& listing, int rim_label) {
    std::array<int, sides + 1> by_rims{};
    for (const ListedPiece& piece : listing.pieces) ++by_rims[std::ranges::count(piece.labels, rim_label)];
    return {by_rims[0], by_rims[1], by_rims[2], by_rims[3] + by_rims[4]};
  }

  [[nodiscard]] int distance(Size size) const {
    const Census needed = of(size);
    return std::abs(inner - needed.inner) + std::abs(edge - needed.edge) + std::abs(corner - corners) + other;
  }

  // Of equally near sizes, the squarest. A board lies on its long side.
  [[nodiscard]] Size nearest_size() const {
    Size best{Instance::smallest_side, Instance::smallest_side};
    const auto misfit = [&](Size size) { return std::pair(distance(size), size.width - size.height); };
    for (int width = Instance::smallest_side; width <= Instance::largest_side; ++width) {
      for (int height = Instance::smallest_side; height <= width; ++height) {
        if (misfit({width, height}) < misfit(best)) best = {width, height};
      }
    }
    return best;
  }
};

std::set<int> labels_in(const Listing& listing) {
  std::set<int> labels;
  for (const ListedPiece& piece : listing.pieces) labels.insert(piece.labels.begin(), piece.labels.end());
  if (const std::size_t colours = labels.size() - (listing.frameless ? 0 : 1); colours >= most_colours) {
    throw InputError(fmt::format("{} has {} colours{}, past the limit of {}", listing.name, colours,
                                 listing.frameless ? "" : " besides the rim", most_colours - 1));
  }
  return labels;
}

// The colour that comes nearest to making a frame. 0 has the start of one mistyped piece, so that a slip in an
// ordinary file is reported, and not explained by another rim.
int infer_rim(const Listing& listing, const std::set<int>& labels) {
  return std::ranges::min(labels, {}, [&](int label) {
    const Census census = Census::of(listing, label);
    const int distance = census.distance(listing.size.value_or(census.nearest_size()));
    return std::pair(distance - (label == 0 ? 2 : 0), label != 0);
  });
}

// A slip in one piece leaves the census within two of a frame's.
std::string frameless_hint(const Census& found) {
  if (found.distance(found.nearest_size()) <= 2) return "";
  return "; if the pieces have no rim, as in TetraVex, pass --frameless, and --no-turns if they may not be turned";
}

// Nothing else tells the shape of a board that has no frame.
Size frameless_size(const Listing& listing) {
  const auto count = static_cast<int>(listing.pieces.size());
  const auto side = static_cast<int>(std::lround(std::sqrt(count)));
  const Size size = listing.size.value_or(Size{side, side});
  if (size.width * size.height == count && is_board_size(size)) return size;
  if (!listing.size)
    throw InputError(fmt::format("{} has {} pieces, which make no square; --size gives the board's shape",
                                 listing.name, count));
  throw InputError(fmt::format("{} has {} pieces, and {}x{} ({}) takes {}", listing.name, count, size.width,
                               size.height, listing.size_from, size.width * size.height));
}

Size checked_size(const Listing& listing, int rim_label) {
  const Census found = Census::of(listing, rim_label);
  for (const ListedPiece& piece : listing.pieces) {
    if (const auto rims = std::ranges::count(piece.labels, rim_label); rims > 2) {
      throw InputError(fmt::format("{}: piece {} has {} rim sides (colour {}), and a corner has only 2{}",
                                   piece.place, piece.number, rims, rim_label, frameless_hint(found)));
    }
  }
  const Size size = listing.size.value_or(found.nearest_size());
  if (found.distance(size) == 0) return size;

  const Census needed = Census::of(size);
  std::vector<std::string> wrong;
  const auto compare = [&](int has, int needs, std::string_view kind) {
    if (has != needs) wrong.push_back(fmt::format("{} {} pieces, not {}", needs, kind, has));
  };
  compare(found.corner, needed.corner, "corner");
  compare(found.edge, needed.edge, "edge");
  compare(found.inner, needed.inner, "inner");
  throw InputError(fmt::format("{} has {} pieces, with colour {} as the rim; {}x{} ({}) takes {}, with {}{}",
                               listing.name, listing.pieces.size(), rim_label, size.width, size.height,
                               listing.size ? listing.size_from : "the nearest board", size.width * size.height,
                               fmt::join(wrong, ", and "), frameless_hint(found)));
}

// The label of each Colour. Small numbers stay as they are, the rim changing places with 0.
std::vector<int> palette(std::set<int> labels, int rim_label) {
  constexpr int link_letters = 26;
  if (*labels.begin() >= 0 && *labels.rbegin() < link_letters) {
    std::vector<int> same(std::max(*labels.rbegin(), rim_label) + 1);
    std::iota(same.begin(), same.end(), 0);
    std::swap(same[rim], same[rim_label]);
    return same;
  }
  labels.erase(rim_label);
  std::vector<int> packed{rim_label};
  packed.insert(packed.end(), labels.begin(), labels.end());
  return packed;
}

// The rim keeps its place, under a label that no piece has. Labels from 1 stay as they are, as a link's must.
std::vector<int> frameless_palette(const std::set<int>& labels) {
  const int unused = *labels.begin() == 0 ? -1 : 0;
  if (*labels.begin() >= 0 && *labels.rbegin() < most_colours + unused) {
    std::vector<int> consecutive(*labels.rbegin() - unused + 1);
    std::iota(consecutive.begin(), consecutive.end(), unused);
    return consecutive;
  }
  std::vector<int> packed{0};
  while (labels.contains(packed.front())) --packed.front();
  packed.insert(packed.end(), labels.begin(), labels.end());
  return packed;
}

std::vector<Edges> in_order(const Listing& listing, const std::vector<int>& labels, std::string_view order) {
  std::vector<Edges> pieces;
  for (const ListedPiece& listed : listing.pieces) {
    Edges& piece = pieces.emplace_back();
    for (int column = 0; column < sides; ++column) {
      piece[side_letters.find(order[column])] =
          static_cast<Colour>(std::ranges::find(labels, listed.labels[column]) - labels.begin());
    }
  }
  return pieces;
}

bool has_opposite_rims(const Edges& piece) {
  return (piece[north] == rim && piece[south] == rim) || (piece[east] == rim && piece[west] == rim);
}

// How unlike a frame the pieces are. A corner's rim sides are adjacent; going round a frame, each colour is left
// as often as it is entered; and those colours are usually few.
std::array<int, 3> frame_misfit(const std::vector<Edges>& pieces) {
  std::map<Colour, int> balance;
  for (const Edges& piece : pieces) {
    for (int side = 0; side < sides; ++side) {
      if (piece[side] != rim) continue;
      ++balance[piece[(side + 1) % sides]];
      --balance[piece[(side + 3) % sides]];
    }
  }
  int unbalanced = 0;
  for (const auto& [colour, excess] : balance) unbalanced += std::abs(excess);
  return {static_cast<int>(std::ranges::count_if(pieces, has_opposite_rims)), unbalanced,
          static_cast<int>(balance.size())};
}

std::vector<Edges> mirror_image(std::vector<Edges> pieces) {
  std::ranges::transform(pieces, pieces.begin(), mirrored);
  return pieces;
}

// Structure shows only which columns are opposite. Where they start changes the turns alone, and which way they
// go round gives a mirror image, which only the real set can tell from itself.
std::string infer_order(const Listing& listing, PieceSet& set) {
  std::array<std::string, 3> orders{"NESW", "NSWE", "NEWS"};
  const auto misfit = [&](const std::string& order) { return frame_misfit(in_order(listing, set.labels, order)); };
  std::ranges::stable_sort(orders, {}, misfit);
  if (misfit(orders[0]) == misfit(orders[1])) {
    set.notes.push_back(fmt::format("warning: {}: its sides fit the order {} as well as {}; --sides settles it",
                                    listing.name, orders[1], orders[0]));
  }
  std::string order = orders[0];
  if (recognise(mirror_image(in_order(listing, set.labels, order)))) {
    std::swap(order[order.find('E')], order[order.find('W')]);
  }
  return order;
}

// Unturned, every side but those of the last row and column has a partner on the opposite side of some piece. The
// usual order is taken unless that rules it out.
std::string infer_frameless_order(const Listing& listing, const PieceSet& set, Size size) {
  for (const std::string order : {"NESW", "NSWE", "NEWS"}) {
    const auto unpaired = [pieces = in_order(listing, set.labels, order)](Side side) {
      std::array<int, most_colours> excess{};
      for (const Edges& piece : pieces) ++excess[piece[side]], --excess[piece[side ^ 2]];
      return std::transform_reduce(excess.begin(), excess.end(), 0, std::plus(),
                                   [](int more) { return std::max(more, 0); });
    };
    if (!listing.no_turns || (unpaired(north) <= size.width && unpaired(east) <= size.height)) return order;
  }
  return "NESW";
}

// Each piece of the frame then belongs to one side of the board, which settles which way up that lies.
void check_unturned_frame(const Listing& listing, Instance& instance) {
  const auto fitting = [&](int cell) {
    return std::ranges::count_if(instance.pieces,
                                 [&](const Edges& piece) { return fits_frame(instance, cell, piece); });
  };
  const auto has_rim_above = [](const Edges& piece) { return piece[north] == rim; };
  if (!listing.size && std::ranges::count_if(instance.pieces, has_rim_above) == instance.height)
    std::swap(instance.width, instance.height);
  for (int cell = 0; cell < instance.cells(); ++cell) {
    const int row = cell / instance.width, column = cell % instance.width;
    const int alike = (row % (instance.height - 1) == 0 ? 1 : instance.height - 2) *
                      (column % (instance.width - 1) == 0 ? 1 : instance.width - 2);
    if (fitting(cell) == alike) continue;
    throw InputError(fmt::format("{}: with --no-turns, {} of its pieces fit {}, and there must be {}",
                                 listing.name, fitting(cell), cell_name(cell, instance.width), alike));
  }
}

void adopt_viewer_colours(PieceSet& set) {
  const auto as_read = recognise(set.instance.pieces);
  const auto renamed = as_read ? as_read : recognise(mirror_image(set.instance.pieces));
  if (!renamed) return;
  set.likeness = as_read ? Likeness::real : Likeness::mirrored;
  std::vector<int> labels(real_colours);
  for (Edges& piece : set.instance.pieces) {
    for (Colour& colour : piece) {
      labels[(*renamed)[colour]] = set.labels[colour];
      colour = (*renamed)[colour];
    }
  }
  set.labels = labels;
}

void warn_of_odd_colours(const Listing& listing, PieceSet& set) {
  std::map<int, int> counts;
  for (const ListedPiece& piece : listing.pieces) {
    for (const int label : piece.labels) ++counts[label];
  }
  std::vector<int> odd;
  for (const auto& [label, count] : counts) {
    if (count % 2 != 0) odd.push_back(label);
  }
  if (odd.empty()) return;
  set.notes.push_back(fmt::format(
      "warning: {}: colours {} are each on an odd number of sides, so no board is perfect; is a piece mistyped?",
      listing.name, fmt::join(odd, ", ")));
}

std::string what_was_read(const Listing& listing, const PieceSet& set, std::string_view order) {
  std::vector<std::string> inferred;
  if (!listing.size) inferred.emplace_back("--size");
  if (listing.side_order.empty()) inferred.emplace_back("--sides");
  if (!listing.frameless && !listing.rim_label && set.labels[rim] != 0) inferred.emplace_back("--rim");
  const Instance& instance = set.instance;
  std::string what = instance.cells() == real_side * real_side ? "not the Eternity II set, " : "";
  if (set.is_real()) what = set.likeness == Likeness::real ? "the Eternity II set, " : "Eternity II in a mirror, ";
  return fmt::format("{}: {}{}x{}, sides in the order {}, {}{}{}", listing.name, what, instance.width,
                     instance.height, order,
                     instance.framed ? fmt::format("rim colour {}", set.labels[rim]) : "no frame",
                     instance.turnable ? "" : ", no turns",
                     inferred.empty() ? "" : fmt::format(" (inferred: {})", fmt::join(inferred, ", ")));
}

}  // namespace

std::optional<int> PieceSet::piece_numbered(int number) const {
  const auto found = std::ranges::find(numbers, number);
  if (found == numbers.end()) return std::nullopt;
  return static_cast<int>(found - numbers.begin());
}

bool is_board_size(Size size) {
  return std::min(size.width, size.height) >= Instance::smallest_side &&
         std::max(size.width, size.height) <= Instance::largest_side;
}

PieceSet plain_set(Instance instance) {
  PieceSet set;
  set.numbers.resize(instance.pieces.size());
  std::iota(set.numbers.begin(), set.numbers.end(), 1);
  set.labels.resize(most_colours);
  std::iota(set.labels.begin(), set.labels.end(), 0);
  set.instance = std::move(instance);
  return set;
}

Board official_clues_of(const PieceSet& set, int count) {
  Board clues(set.instance.cells(), empty);
  if (set.likeness == Likeness::other) return clues;
  const bool flip = set.likeness == Likeness::mirrored;
  for (const OfficialClue& clue : std::span(official_clues).first(count)) {
    const int cell = (clue.row - 1) * real_side + (flip ? real_side - clue.column : clue.column - 1);
    const Edges colours = flip ? mirrored(clue.colours) : clue.colours;
    for (int placed = 0; placed < std::ssize(set.instance.pieces) * sides; ++placed) {
      if (shown(set.instance, placed) == colours) clues[cell] = placed;
    }
  }
  return clues;
}

Board known_clues(const PieceSet& set) {
  Board clues = official_clues_of(set, official_clues.size());
  for (int cell = 0; cell < set.instance.cells(); ++cell) {
    if (set.instance.clues[cell] != empty) clues[cell] = set.instance.clues[cell];
  }
  return clues;
}

std::optional<char> side_letter(const std::string& word) {
  static const std::map<std::string, char> letters{
      {"n", 'N'},     {"north", 'N'}, {"t", 'N'},      {"top", 'N'},  {"u", 'N'},    {"up", 'N'},  {"s", 'S'},
      {"south", 'S'}, {"b", 'S'},     {"bottom", 'S'}, {"d", 'S'},    {"down", 'S'}, {"e", 'E'},   {"east", 'E'},
      {"r", 'E'},     {"right", 'E'}, {"w", 'W'},      {"west", 'W'}, {"l", 'W'},    {"left", 'W'}};
  const auto found = letters.find(lower_case(word));
  return found == letters.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> side_order_of(const std::vector<std::string>& words) {
  std::string order;
  const auto add = [&](const std::string& word) {
    if (const std::optional<char> letter = side_letter(word)) order += *letter;
  };
  if (words.size() == 1 && words.front().size() == sides) {
    for (const char letter : words.front()) add({letter});
  } else {
    std::ranges::for_each(words, add);
  }
  if (!std::ranges::is_permutation(order, side_letters)) return std::nullopt;
  return order;
}

PieceSet make_set(const Listing& listing) {
  if (listing.pieces.empty()) throw InputError(listing.name + " has no pieces");
  const std::set<int> labels = labels_in(listing);
  const bool framed = !listing.frameless;
  const int rim_label = listing.rim_label || !framed ? listing.rim_label.value_or(0) : infer_rim(listing, labels);
  const Size size = framed ? checked_size(listing, rim_label) : frameless_size(listing);

  PieceSet set;
  set.labels = framed ? palette(labels, rim_label) : frameless_palette(labels);
  std::string order = listing.side_order;
  if (order.empty()) order = framed ? infer_order(listing, set) : infer_frameless_order(listing, set, size);
  set.instance = {
      size.width, size.height,      in_order(listing, set.labels, order), Board(listing.pieces.size(), empty),
      framed,     !listing.no_turns};
  for (const ListedPiece& piece : listing.pieces) {
    if (set.piece_numbered(piece.number)) {
      throw InputError(fmt::format("{}: there is already a piece {}", piece.place, piece.number));
    }
    if (has_opposite_rims(set.instance.pieces[set.numbers.size()])) {
      throw InputError(
          fmt::format("{}: piece {} has the rim on opposite sides, in the order {}; check it, or --sides",
                      piece.place, piece.number, order));
    }
    set.numbers.push_back(piece.number);
  }
  if (framed && listing.no_turns) check_unturned_frame(listing, set.instance);
  if (framed && !listing.no_turns) adopt_viewer_colours(set);
  set.notes.insert(set.notes.begin(), what_was_read(listing, set, order));
  if (framed) warn_of_odd_colours(listing, set);
  return set;
}

}  // namespace evo::eternity
