// Reading and writing the three forms of board.
#include "puzzles/eternity/board_files.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <ranges>

#include "puzzles/eternity/real_set.h"
#include "puzzles/eternity/rules.h"

namespace evo::eternity {
namespace {

// The viewer knows only the small letters; the rest let a link hold any board.
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";
static_assert(letters.size() == most_colours);
constexpr std::size_t number_digits = 3;
constexpr int largest_link_number = 999;

// The letter that each of the viewer's own colours has under a `motifs_order`.
using Motifs = std::array<int, real_colours>;
constexpr Motifs blackwood_motifs{0,  1,  9, 17, 5, 13, 2,  10, 18, 6,  14, 3,
                                  11, 19, 7, 15, 4, 12, 20, 8,  16, 21, 22};
constexpr Motifs jef_motifs{0, 8, 16, 22, 4, 12, 7, 15, 21, 3, 11, 6, 14, 20, 2, 10, 5, 13, 19, 1, 9, 18, 17};

void check_size(const Layout& layout) {
  if (!is_board_size(layout.size)) {
    throw InputError(fmt::format("{0} is a board of {1}x{2}; the limits are {3}x{3} and {4}x{4}", layout.name,
                                 layout.size.width, layout.size.height, Instance::smallest_side,
                                 Instance::largest_side));
  }
}

int square_side(std::size_t cells) { return static_cast<int>(std::lround(std::sqrt(cells))); }

std::string_view link_value(std::string_view link, const std::string& key) {
  const std::size_t at = link.find(key + '=');
  if (at == std::string_view::npos) return {};
  link.remove_prefix(at + key.size() + 1);
  return link.substr(0, link.find_first_not_of(letters));
}

// Each link, with the line on which it starts. Mail and forums wrap long ones, so a link goes on through lines
// that can only be more of it.
std::vector<Line> links_in(const Text& text) {
  static const RE2 more(R"([\w&=-]+)"), scheme("(.)(https?://)");
  std::vector<Line> passages, links;
  for (std::size_t before = 0; const Line& line : text.lines()) {
    const bool is_whole = !passages.empty() && is_link(passages.back().text);
    const bool goes_on = !passages.empty() && RE2::FullMatch(line.text, more) &&
                         (!is_whole || (line.number == before + 1 && !is_link(line.text)));
    goes_on ? void(passages.back().text += line.text) : passages.push_back(line);
    before = line.number;
  }
  for (Line& passage : passages) {
    RE2::GlobalReplace(&passage.text, scheme, "\\1\n\\2");
    for (const auto part : std::views::split(passage.text, '\n')) {
      if (std::string link(part.begin(), part.end()); is_link(link))
        links.push_back({passage.number, std::move(link)});
    }
  }
  return links;
}

const Motifs* motifs_of(std::string_view link, const std::string& name) {
  const std::string order = lower_case(link_value(link, "motifs_order"));
  if (order.empty()) return nullptr;
  if (order == "jblackwood" || order == "marie") return &blackwood_motifs;
  if (order == "jef") return &jef_motifs;
  throw InputError(fmt::format("{}: motifs_order={} is not known; jblackwood, marie and jef are", name, order));
}

Layout read_link(const std::string& link, const std::string& name) {
  std::string edges(link_value(link, "board_edges"));
  if (std::ranges::none_of(edges, [](char letter) { return letter >= 'a'; })) edges = lower_case(edges);
  const auto side = [&](const std::string& key) {
    return parse<int>(link_value(link, key)).value_or(square_side(edges.size() / sides));
  };
  Layout layout{name, Layout::Form::link, {side("board_w"), side("board_h")}};
  check_size(layout);
  layout.cells.resize(static_cast<std::size_t>(layout.size.width) * layout.size.height);
  if (edges.size() != layout.cells.size() * sides) {
    throw InputError(fmt::format("{}: board_edges has {} letters, and {}x{} takes {}; was the link cut short?",
                                 layout.name, edges.size(), layout.size.width, layout.size.height,
                                 layout.cells.size() * sides));
  }
  const Motifs* motifs = motifs_of(link, layout.name);
  std::string_view numbers = link_value(link, "board_pieces");
  numbers = numbers.substr(0, numbers.find_first_not_of("0123456789"));
  if (!numbers.empty() && numbers.size() != layout.cells.size() * number_digits) {
    throw InputError(fmt::format("{}: board_pieces has {} digits, and {}x{} takes {}; was the link cut short?",
                                 layout.name, numbers.size(), layout.size.width, layout.size.height,
                                 layout.cells.size() * number_digits));
  }
  for (std::size_t cell = 0; cell < layout.cells.size(); ++cell) {
    Labels labels{};
    for (int at = 0; at < sides; ++at) {
      labels[at] = static_cast<int>(letters.find(edges[cell * sides + at]));
      if (motifs != nullptr && labels[at] < real_colours) {
        labels[at] = static_cast<int>(std::ranges::find(*motifs, labels[at]) - motifs->begin());
      }
    }
    if (labels == Labels{}) continue;
    layout.cells[cell].labels = labels;
    if (!numbers.empty()) {
      layout.cells[cell].number = parse<int>(numbers.substr(cell * number_digits, number_digits));
    }
  }
  return layout;
}

// A line's fields, with each square bracket as a field of its own.
Fields words_of(Line line) {
  static const RE2 bracket(R"([\[\]])");
  RE2::GlobalReplace(&line.text, bracket, " \\0 ");
  return filled(line.fields());
}

std::optional<Layout::Cell> et2_cell(const std::string& word) {
  static const RE2 placed(R"(([-+]?\d+)/0*([0-3]))"), vacant("-*/[-/]*");
  if (int number = 0, turns = 0; RE2::FullMatch(word, placed, &number, &turns))
    return Layout::Cell{.number = number, .turns = turns};
  return RE2::FullMatch(word, vacant) ? std::optional(Layout::Cell{}) : std::nullopt;
}

bool is_et2_row(const Line& line) {
  const Fields words = words_of(line);
  return std::ranges::count_if(words, [](const std::string& word) { return et2_cell(word).has_value(); }) >= 2;
}

Layout read_et2(const Text& text) {
  Layout layout{text.name(), Layout::Form::et2};
  for (auto line = std::ranges::find_if(text.lines(), is_et2_row); line != text.lines().end(); ++line) {
    const Fields words = words_of(*line);
    if (words.empty()) continue;
    for (const std::string& word : words) {
      const auto cell = et2_cell(word);
      if (!cell)
        throw text.error(line->number, fmt::format("'{}' is neither piece/turns (0 to 3) nor ---/-", word));
      layout.cells.push_back(*cell);
    }
    if (layout.size.height++ == 0) layout.size.width = static_cast<int>(words.size());
    if (std::ssize(words) != layout.size.width) {
      throw text.error(line->number, fmt::format("this row has {} cells, and the first has {}", words.size(),
                                                 layout.size.width));
    }
  }
  check_size(layout);
  return layout;
}

bool is_colour_row(const Fields& words) {
  return words.size() >= sides && std::ranges::all_of(words, [](const std::string& word) {
           return word == "[" || word == "]" || whole_number(word);
         });
}

// Lines need not be rows. The top row of a placed board is as long as its run of rim sides to the north.
int editor_width(const std::vector<Layout::Cell>& cells, std::size_t lines, std::size_t first_line) {
  const bool lines_fit = lines * first_line == cells.size();
  if (lines_fit && std::min(lines, first_line) > Instance::smallest_side) return static_cast<int>(first_line);
  const auto northern = [](const Layout::Cell& cell) { return cell.labels.value_or(Labels{-1})[north]; };
  const auto run =
      std::ranges::find_if(cells, [&](const auto& cell) { return northern(cell) != northern(cells[0]); }) -
      cells.begin();
  const bool is_row = run >= Instance::smallest_side && std::ssize(cells) % run == 0 && cells[run - 1].labels &&
                      (*cells[run - 1].labels)[east] == northern(cells[0]);
  if (is_row) return static_cast<int>(run);
  return lines_fit && std::min(lines, first_line) == Instance::smallest_side ? static_cast<int>(first_line)
                                                                             : square_side(cells.size());
}

Layout read_editor_grid(const Text& text) {
  Layout layout{text.name(), Layout::Form::editor};
  Labels labels{};
  int count = 0;
  bool locked = false;
  std::size_t lines = 0;
  std::size_t first_line = 0;
  for (const Line& line : text.lines()) {
    const Fields words = words_of(line);
    if (words.empty() || (lines == 0 && !is_colour_row(words))) continue;
    for (const std::string& word : words) {
      if (word == "[" || word == "]") {
        locked = word == "[";
        continue;
      }
      const std::optional<int> label = whole_number(word);
      if (!label) throw text.error(line.number, fmt::format("'{}' is not a colour's number", word));
      labels[count++ % sides] = *label;
      if (count % sides != 0) continue;
      layout.cells.push_back(labels == Labels{} ? Layout::Cell{}
                                                : Layout::Cell{.labels = labels, .locked = locked});
    }
    if (lines++ == 0) first_line = layout.cells.size();
  }
  if (layout.cells.empty())
    throw InputError(text.name() + " has no board: no viewer link, piece/turns or rows of colours");
  layout.size.width = editor_width(layout.cells, lines, first_line);
  layout.size.height = static_cast<int>(layout.cells.size()) / layout.size.width;
  if (count != layout.size.width * layout.size.height * sides) {
    throw InputError(fmt::format("{} has {} colours on {} lines, which make no board with four to a cell",
                                 text.name(), count, lines));
  }
  check_size(layout);
  return layout;
}

Board lay_by_number(const Layout& layout, const PieceSet& set) {
  Board board(layout.cells.size(), empty);
  for (int cell = 0; cell < std::ssize(board); ++cell) {
    const std::optional<int> number = layout.cells[cell].number;
    if (!number) continue;
    const std::optional<int> piece = set.piece_numbered(*number);
    if (!piece) throw BrokenRule(fmt::format("{}: the set has no piece {}", layout.place(cell), *number));
    board[cell] = placement(*piece, layout.cells[cell].turns);
  }
  return board;
}

int mirror_cell(int cell, int width) { return cell - cell % width + (width - 1 - cell % width); }

// One way to take a layout's colours.
struct Reading {
  std::vector<int> labels;  // for each Colour
  bool in_mirror = false;
};

// A full board of the real set may have anybody's colours.
std::optional<Reading> own_reading(const Layout& layout, const PieceSet& set) {
  Listing listing{.name = layout.name, .side_order = "NESW"};
  for (const Layout::Cell& cell : layout.cells) {
    if (cell.labels) listing.pieces.push_back({"", static_cast<int>(listing.pieces.size()), *cell.labels});
  }
  try {
    const PieceSet own = make_set(listing);
    return own.is_real() ? std::optional(Reading{own.labels, own.likeness != set.likeness}) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;  // the board is partial
  }
}

// Leaves a cell empty if no piece has its colours. Of identical pieces, a cell takes its clue, or else the one
// that the layout numbers, or else the first that is free.
Board lay_by_colour(const Layout& layout, const PieceSet& set, const Reading& reading) {
  const Instance& instance = set.instance;
  using Showing = std::pair<Labels, Placement>;
  std::vector<Showing> showing;
  for (int placed = 0; placed < std::ssize(instance.pieces) * sides; placed += instance.turnable ? 1 : sides) {
    const Edges colours = reading.in_mirror ? mirrored(shown(instance, placed)) : shown(instance, placed);
    Labels labels{};
    std::ranges::transform(colours, labels.begin(), [&](Colour colour) { return reading.labels[colour]; });
    showing.emplace_back(labels, placed);
  }
  std::ranges::sort(showing);
  Board board(layout.cells.size(), empty);
  std::vector<bool> used(instance.pieces.size());
  const auto fill = [&](auto suits) {
    for (int cell = 0; cell < instance.cells(); ++cell) {
      const Layout::Cell& given = layout.cells[reading.in_mirror ? mirror_cell(cell, instance.width) : cell];
      // In an editor's grid, four zeros are an empty cell unless the set has such a piece.
      if (board[cell] != empty || (!given.labels && layout.form != Layout::Form::editor)) continue;
      const Labels labels = given.labels.value_or(Labels{});
      for (auto at = std::ranges::lower_bound(showing, labels, {}, &Showing::first);
           at != showing.end() && at->first == labels && board[cell] == empty; ++at) {
        if (!suits(cell, given, at->second)) continue;
        board[cell] = at->second;
        used[piece_of(at->second)] = true;
      }
    }
  };
  fill([&](int cell, const Layout::Cell&, Placement placed) { return placed == instance.clues[cell]; });
  fill([&](int, const Layout::Cell& given, Placement placed) {
    return !used[piece_of(placed)] && given.number == set.numbers[piece_of(placed)];
  });
  fill([&](int, const Layout::Cell&, Placement placed) { return !used[piece_of(placed)]; });
  fill([](int, const Layout::Cell& given, Placement) { return given.labels.has_value(); });
  return board;
}

template <class Write>
std::string grid_of(const Instance& instance, std::string_view gap, Write write) {
  std::string text;
  for (int cell = 0; cell < instance.cells(); ++cell) {
    text += write(cell);
    text += (cell + 1) % instance.width == 0 ? "\n" : gap;
  }
  return text;
}

}  // namespace

std::string Layout::place(int cell) const { return name + ", " + cell_name(cell, size.width); }

bool is_link(std::string_view text) { return text.find("board_edges=") != std::string_view::npos; }

bool looks_like_board(const Text& text) {
  constexpr std::size_t shortest_row = std::size_t{3} * sides;  // any shorter might be a piece with remarks
  std::size_t short_rows = 0;
  std::size_t long_rows = 0;
  for (const Line& line : text.lines()) {
    if (is_link(line.text) || is_et2_row(line)) return true;
    const Fields words = words_of(line);
    if (!is_colour_row(words)) continue;
    if (std::ranges::count(words, "[") != 0) return true;
    ++(words.size() >= shortest_row ? long_rows : short_rows);
  }
  return long_rows > short_rows;
}

std::vector<Layout> read_layouts(const Text& text) {
  const std::vector<Line> links = links_in(text);
  if (links.empty())
    return {std::ranges::any_of(text.lines(), is_et2_row) ? read_et2(text) : read_editor_grid(text)};
  std::vector<Layout> layouts(links.size());
  std::ranges::transform(links, layouts.begin(), [&](const Line& link) {
    return read_link(link.text, links.size() == 1 ? text.name() : text.place(link.number));
  });
  return layouts;
}

Board lay(const Layout& layout, const PieceSet& set) {
  const Instance& instance = set.instance;
  if (layout.size != Size{instance.width, instance.height}) {
    throw InputError(fmt::format("{} is a board of {}x{}, but the pieces are for {}x{}", layout.name,
                                 layout.size.width, layout.size.height, instance.width, instance.height));
  }
  if (layout.form == Layout::Form::et2) return lay_by_number(layout, set);

  // The likeliest first: links have the instance's colours, and grids the user's.
  std::vector<Reading> readings{{plain_set({}).labels, set.likeness == Likeness::mirrored}, {set.labels}};
  if (layout.form == Layout::Form::editor) std::swap(readings[0], readings[1]);
  std::vector<int> fewest;
  for (std::size_t tried = 0; tried < readings.size(); ++tried) {
    const Reading reading = readings[tried];
    Board board = lay_by_colour(layout, set, reading);
    std::vector<int> strangers;
    for (int cell = 0; cell < instance.cells(); ++cell) {
      const Placement placed = board[reading.in_mirror ? mirror_cell(cell, instance.width) : cell];
      if (layout.cells[cell].labels && placed == empty) strangers.push_back(cell);
    }
    if (strangers.empty()) return board;
    if (fewest.empty() || strangers.size() < fewest.size()) fewest = strangers;
    if (tried != 1 || !set.is_real()) continue;
    if (const std::optional<Reading> own = own_reading(layout, set)) readings.push_back(*own);
  }
  const Labels labels = *layout.cells[fewest.front()].labels;
  throw BrokenRule(
      fmt::format("{}: no piece of the set has the colours {} {} {} {}{}", layout.place(fewest.front()),
                  labels[north], labels[east], labels[south], labels[west],
                  fewest.size() == 1 ? "" : fmt::format(", nor those of {} more cells", fewest.size() - 1)));
}

std::string link_of(const PieceSet& set, const Board& board) {
  const Instance& instance = set.instance;
  const bool flip = set.likeness == Likeness::mirrored;
  std::string edges;
  std::string numbers;
  for (int cell = 0; cell < instance.cells(); ++cell) {
    const Placement placed = board[flip ? mirror_cell(cell, instance.width) : cell];
    for (const Colour colour : flip ? mirrored(shown(instance, placed)) : shown(instance, placed)) {
      edges += letters[colour];
    }
    numbers += fmt::format("{:03}", placed == empty ? 0 : set.numbers[piece_of(placed)]);
  }
  const bool numbered =
      std::ranges::all_of(set.numbers, [](int number) { return number >= 0 && number <= largest_link_number; });
  return fmt::format("https://e2.bucas.name/#puzzle=evopuzzle_{}&board_w={}&board_h={}&board_edges={}{}",
                     judge(instance, board).score, instance.width, instance.height, edges,
                     numbered ? "&board_pieces=" + numbers : "");
}

std::string et2_of(const PieceSet& set, const Board& board) {
  const int digits = std::ssize(set.numbers) > largest_link_number ? 4 : 3;
  return grid_of(set.instance, " ", [&](int cell) {
    if (board[cell] == empty) return fmt::format("{:>{}}/-", "---", digits);
    return fmt::format("{:{}}/{}", set.numbers[piece_of(board[cell])], digits, turns_of(board[cell]));
  });
}

std::string editor_grid_of(const PieceSet& set, const Board& board) {
  return grid_of(set.instance, "   ", [&](int cell) {
    const Edges colours = shown(set.instance, board[cell]);
    const auto label = [&](Side side) { return board[cell] == empty ? 0 : set.labels[colours[side]]; };
    return fmt::format("{:2} {:2} {:2} {:2}", label(north), label(east), label(south), label(west));
  });
}

}  // namespace evo::eternity
