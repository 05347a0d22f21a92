// Joining pieces, clues and boards, and checking that they agree.
#include "puzzles/eternity/reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "puzzles/common/files.h"
#include "puzzles/common/table.h"
#include "puzzles/eternity/board_files.h"
#include "puzzles/eternity/real_set.h"
#include "puzzles/eternity/rules.h"

namespace evo::eternity {
namespace {

// For projections: a function that is always inlined cannot be called through a pointer.
constexpr auto its_piece = [](Placement placed) { return piece_of(placed); };

Text read_source(const std::string& source) {
  if (is_link(source)) return {source_name(source), trimmed(source, "# ")};
  if (source.starts_with("https://") || source.starts_with("http://")) {
    throw InputError("the link has no board_edges; put it in quotes, or the shell cuts it at the first &");
  }
  return Text::read(source, {.most_bytes = limits::board_file});
}

// A list of links may be far longer than any one board.
Text read_board_source(const std::string& source) {
  const bool is_list = !is_link(source) && lower_case(source).ends_with(".url") && !source.starts_with("http");
  return is_list ? Text::read(source, {.most_bytes = limits::list_of_boards}) : read_source(source);
}

template <class Work>
auto as_input(Work work) {
  try {
    return work();
  } catch (const BrokenRule& broken) {
    throw InputError(broken.what());
  }
}

// The publisher's way to list pieces: each turned so that it reads least from the south, and sorted by that.
Labels from_south(const Labels& piece) { return {piece[south], piece[west], piece[north], piece[east]}; }

Labels upright(Labels piece) {
  Labels least = piece;
  for (int turn = 1; turn < sides; ++turn) {
    std::ranges::rotate(piece, piece.begin() + 1);
    least = std::ranges::min(least, piece, {}, from_south);
  }
  return least;
}

// An editor's file numbers its pieces by their cells. A link's pieces are upright, and if it does not number them
// they are sorted, so that any two boards of one set agree on numbers and turns.
std::vector<ListedPiece> pieces_on(const Layout& layout, const Overrides& overrides) {
  const bool is_link = layout.form == Layout::Form::link;
  std::vector<ListedPiece> pieces;
  std::set<int> numbers;
  for (int cell = 0; cell < std::ssize(layout.cells); ++cell) {
    const Layout::Cell& given = layout.cells[cell];
    if (!given.labels) continue;
    if (given.number) numbers.insert(*given.number);
    pieces.push_back({layout.place(cell), given.number.value_or(cell + 1),
                      is_link && !overrides.no_turns ? upright(*given.labels) : *given.labels});
  }
  if (is_link && numbers.size() != pieces.size()) {
    std::ranges::stable_sort(pieces, {}, [](const ListedPiece& piece) { return from_south(piece.labels); });
    for (int number = 0; ListedPiece& piece : pieces) piece.number = ++number;
  }
  std::ranges::sort(pieces, {}, &ListedPiece::number);
  return pieces;
}

PieceSet set_on_full_board(const Layout& layout, const Overrides& overrides) {
  if (layout.form == Layout::Form::et2) {
    throw InputError(layout.name + " has the numbers of pieces but not their colours; it needs its piece file");
  }
  const auto gap = std::ranges::find_if(layout.cells, &Layout::Cell::is_empty);
  if (gap != layout.cells.end()) {
    throw InputError(layout.place(static_cast<int>(gap - layout.cells.begin())) +
                     " is empty, and only a full board gives a set of pieces");
  }
  Listing listing{layout.name, pieces_on(layout, overrides), layout.size, "the board's size", "NESW"};
  if (layout.form == Layout::Form::link) {
    const auto has_rim = [](const ListedPiece& piece) { return std::ranges::count(piece.labels, rim) != 0; };
    listing.rim_label = 0;
    listing.frameless = std::ranges::none_of(listing.pieces, has_rim);
  }
  return make_set(overrides.applied_to(listing));
}

PieceSet set_on_partial_board(const Layout& layout, const Overrides& overrides) {
  PieceSet set = plain_set({layout.size.width,
                            layout.size.height,
                            {},
                            Board(layout.cells.size(), empty),
                            !overrides.frameless,
                            !overrides.no_turns});
  for (const ListedPiece& listed : pieces_on(layout, overrides)) {
    if (std::ranges::min(listed.labels) < 0 || std::ranges::max(listed.labels) >= most_colours) {
      throw InputError(
          fmt::format("{}: without --pieces, colours go from 0 to {}", listed.place, most_colours - 1));
    }
    Edges& edges = set.instance.pieces.emplace_back();
    for (int side = 0; side < sides; ++side) edges[side] = listed.labels[side];
    set.numbers.push_back(listed.number);
  }
  if (layout.form == Layout::Form::link && layout.size == Size{real_side, real_side})
    set.likeness = Likeness::possible;
  set.notes.push_back(layout.name +
                      ": a partial board; --pieces would check its pieces, and give them their numbers");
  return set;
}

// Throws InputError unless the clue can stand with those that the set has.
void add_clue(PieceSet& set, int cell, Placement placed, const std::string& place) {
  Instance& instance = set.instance;
  const auto refuse = [&](const std::string& why) {
    return InputError(fmt::format("{}: piece {} cannot stand at {} with {} turns: {}", place,
                                  set.numbers[piece_of(placed)], cell_name(cell, instance.width), turns_of(placed),
                                  why));
  };
  if (instance.clues[cell] == placed) return;
  if (instance.clues[cell] != empty) {
    throw refuse(fmt::format("another clue puts piece {} there", set.numbers[piece_of(instance.clues[cell])]));
  }
  if (const auto other = std::ranges::find(instance.clues, piece_of(placed), its_piece);
      other != instance.clues.end()) {
    throw refuse("another clue puts it at " +
                 cell_name(static_cast<int>(other - instance.clues.begin()), instance.width));
  }
  if (!instance.turnable && turns_of(placed) != 0) throw refuse("--no-turns allows none");
  if (!fits_frame(instance, cell, shown(instance, placed))) throw refuse("the rim would face in, or a colour out");
  instance.clues[cell] = placed;
  if (const std::vector<Seam> clashes = judge(instance, instance.clues).mismatches; !clashes.empty()) {
    const Seam seam = clashes.front();
    const int other = seam.cell != cell ? seam.cell : cell + (seam.side == east ? 1 : instance.width);
    throw refuse("it does not match the clue at " + cell_name(other, instance.width));
  }
}

// Piece, row, column and turns.
void add_listed_clue(PieceSet& set, const Fields& fields, const std::string& place) {
  const Instance& instance = set.instance;
  const auto refuse = [&](const std::string& cause) { return InputError(place + ": " + cause); };
  const auto is_whole = [](const std::string& field) { return whole_number(field).has_value(); };
  if (fields.size() != 4 || !std::ranges::all_of(fields, is_whole)) {
    throw refuse("a clue is four numbers: piece, row, column and clockwise turns");
  }
  const auto at = [&](int field) { return *whole_number(fields[field]); };
  const auto [number, row, column, turns] = std::array{at(0), at(1), at(2), at(3)};
  const std::optional<int> piece = set.piece_numbered(number);
  if (!piece) throw refuse(fmt::format("the set has no piece {}", number));
  if (row < 1 || row > instance.height || column < 1 || column > instance.width) {
    throw refuse(fmt::format("row {}, column {} is off the board, whose rows are 1 to {} and columns 1 to {}", row,
                             column, instance.height, instance.width));
  }
  if (turns < 0 || turns >= sides) throw refuse(fmt::format("turns go from 0 to 3, not to {}", turns));
  add_clue(set, (row - 1) * instance.width + column - 1, placement(*piece, turns), place);
}

void add_listed_clues(PieceSet& set, const Text& text) {
  const auto choose = [](const Header& header) {
    return header.find_all(
        {"piece tile id number", "row y r", "column col x c", "turns turn rotation rotations rot orientation"});
  };
  bool begun = false;
  for_each_row(text, choose, [&](const Row& row) {
    const Fields fields = filled(without_remark(row.fields(), 4));
    if (fields.empty() || (!begun && !row.named && is_title(fields, 4))) return;
    add_listed_clue(set, fields, text.place(row.line.number));
    begun = true;
  });
  if (!begun) throw InputError(text.name() + " has no clues; --clues none asks for none");
}

void add_board_clues(PieceSet& set, const Layout& layout, bool locked_only) {
  if (locked_only && std::ranges::none_of(layout.cells, &Layout::Cell::locked)) return;
  const Board board = as_input([&] { return lay(layout, set); });
  for (int cell = 0; cell < std::ssize(board); ++cell) {
    if (board[cell] != empty && (layout.cells[cell].locked || !locked_only))
      add_clue(set, cell, board[cell], layout.name);
  }
}

void warn_of_unofficial_clues(PieceSet& set, const std::string& name) {
  const Board official = official_clues_of(set, official_clues.size());
  const Board& given = set.instance.clues;
  for (const int cell : broken_clues(set.instance, official, given)) {
    if (given[cell] == empty && std::ranges::count(given, piece_of(official[cell]), its_piece) == 0) continue;
    set.notes.push_back(fmt::format(
        "warning: {} contradicts an official clue, which for these pieces is piece {} at {} with {} turns", name,
        set.numbers[piece_of(official[cell])], cell_name(cell, real_side), turns_of(official[cell])));
  }
}

// Standard input can be read only once, and each of several boards may need the same pieces and clues.
class Sources {
 public:
  explicit Sources(const ReadOptions& options) : texts_(options.in_memory) {}

  const Text& operator[](const std::string& source) {
    const auto known = texts_.find(source);
    return (known != texts_.end() ? known : texts_.emplace(source, read_source(source)).first)->second;
  }

  std::vector<Layout> layouts(const std::string& source) {
    return source == "-" ? read_layouts((*this)[source]) : read_layouts(read_board_source(source));
  }

 private:
  std::map<std::string, Text> texts_;
};

void add_clues(PieceSet& set, const std::string& choice, Sources& sources) {
  const std::string word = lower_case(choice);
  if (word == "none") return;
  if (word.empty()) {
    if (set.is_real() && count_placed(set.instance.clues) == 0) set.instance.clues = official_clues_of(set, 1);
  } else if (word == "starter" || word == "all") {
    if (!set.is_real()) {
      throw InputError(
          fmt::format("--clues {}: these pieces are not the whole Eternity II set, so they have no official "
                      "clues; give a file of clues",
                      word));
    }
    set.instance.clues = official_clues_of(set, word == "all" ? official_clues.size() : 1);
  } else {
    const Text& text = sources[choice];
    if (looks_like_board(text)) {
      for (const Layout& layout : read_layouts(text)) add_board_clues(set, layout, false);
    } else {
      add_listed_clues(set, text);
    }
    warn_of_unofficial_clues(set, text.name());
  }
}

// A rectangle's pieces do not say which way up it lies, so a board of them may.
PieceSet read_set(const std::string& source, const ReadOptions& options, std::optional<Size> board_size,
                  Sources& sources) {
  const Text& text = sources[source];
  const std::vector<Layout> layouts = looks_like_board(text) ? read_layouts(text) : std::vector<Layout>();
  PieceSet set = layouts.empty() ? read_piece_list(text, options.overrides)
                                 : set_on_full_board(layouts[0], options.overrides);
  Instance& instance = set.instance;
  for (std::size_t other = 1; other < layouts.size(); ++other) as_input([&] { return lay(layouts[other], set); });
  if (!layouts.empty() && options.clues.empty()) add_board_clues(set, layouts[0], true);
  if (instance.width != instance.height && board_size == Size{instance.height, instance.width} &&
      instance.framed && instance.turnable && !options.overrides.size && count_placed(instance.clues) == 0) {
    std::swap(instance.width, instance.height);
    set.notes.push_back(
        fmt::format("{}: taken as {}x{}, like the board", text.name(), instance.width, instance.height));
  }
  add_clues(set, options.clues, sources);
  return set;
}

// The first clue whose cell has something else, or whose piece is somewhere else.
std::optional<int> contradicted_clue(const Instance& instance, const Board& board) {
  for (const int cell : broken_clues(instance, instance.clues, board)) {
    if (board[cell] != empty || std::ranges::count(board, piece_of(instance.clues[cell]), its_piece) != 0)
      return cell;
  }
  return std::nullopt;
}

Board turned_to_clues(const PieceSet& set, const Board& given, const std::string& name, std::string& note) {
  const Instance& instance = set.instance;
  const std::vector<Board> copies = turned_copies(instance, given);
  for (std::size_t copy = 0; copy < copies.size(); ++copy) {
    if (contradicted_clue(instance, copies[copy])) continue;
    if (copy != 0)
      note = fmt::format("{}: turned {} degrees clockwise, to agree with the clues", name,
                         360 * copy / copies.size());
    return copies[copy];
  }
  const int cell = *contradicted_clue(instance, given);
  throw InputError(fmt::format(
      "{} contradicts the clue that puts piece {} at {} with {} turns; --clues chooses others, or none", name,
      set.numbers[piece_of(instance.clues[cell])], cell_name(cell, instance.width),
      turns_of(instance.clues[cell])));
}

SetAndBoard board_in(const Layout& layout, const std::string& pieces, const ReadOptions& options,
                     Sources& sources) {
  PieceSet set;
  if (!pieces.empty()) {
    set = read_set(pieces, options, layout.size, sources);
  } else if (layout.form == Layout::Form::et2) {
    throw InputError(layout.name +
                     " has the numbers of pieces but not their colours; name their file with --pieces");
  } else {
    Overrides overrides = options.overrides;
    overrides.size.reset();
    overrides.side_order.clear();
    const bool partial = std::ranges::any_of(layout.cells, &Layout::Cell::is_empty);
    set = partial ? set_on_partial_board(layout, overrides) : set_on_full_board(layout, overrides);
    add_clues(set, options.clues, sources);
  }
  Board board = lay(layout, set);
  return {std::move(set), std::move(board), layout.name};
}

}  // namespace

Board fitted_to_clues(const PieceSet& set, const Board& board, const std::string& name, std::string& note) {
  if (const Verdict verdict = judge(set.instance, board); !verdict.faults.empty())
    throw InputError(name + ": " + verdict.faults.front());
  Board fitted = turned_to_clues(set, board, name, note);
  for (int cell = 0; cell < set.instance.cells(); ++cell) {
    if (set.instance.clues[cell] != empty) fitted[cell] = set.instance.clues[cell];
  }
  return fitted;
}

std::string source_name(const std::string& source) { return is_link(source) ? "the link" : input_name(source); }

PieceSet read_pieces(const std::string& source, const ReadOptions& options) {
  Sources sources(options);
  return read_set(source, options, {}, sources);
}

std::vector<SetAndBoard> read_boards(const std::string& source, const std::string& pieces,
                                     const ReadOptions& options) {
  Sources sources(options);
  std::vector<SetAndBoard> boards;
  for (const Layout& layout : sources.layouts(source))
    boards.push_back(board_in(layout, pieces, options, sources));
  return boards;
}

class BoardReader::Sets {
 public:
  Sets(std::string pieces, ReadOptions options) : pieces_(std::move(pieces)), options_(std::move(options)) {}

  PieceSet pieces() { return read_set(pieces_, options_, {}, sources_); }
  std::vector<Layout> layouts(const std::string& source) { return sources_.layouts(source); }

  // `own` is the set to take if no other will do.
  Read read(const Layout& layout, const PieceSet* own = nullptr) {
    const bool has_locks =
        lower_case(options_.clues) != "none" && std::ranges::any_of(layout.cells, &Layout::Cell::locked);
    for (const auto& set : known_) {
      if (std::optional<Board> board = has_locks ? std::nullopt : laid_on(layout, *set))
        return {set, std::move(*board), layout.name};
    }
    SetAndBoard read = own != nullptr && pieces_.empty()
                           ? SetAndBoard{*own, lay(layout, *own)}
                           : as_input([&] { return board_in(layout, pieces_, options_, sources_); });
    if (has_locks) add_board_clues(read.set, layout, true);
    const auto set = std::make_shared<const PieceSet>(std::move(read.set));
    if (!has_locks && std::ssize(set->instance.pieces) == set->instance.cells()) known_.push_back(set);
    return {set, std::move(read.board), layout.name};
  }

 private:
  [[nodiscard]] std::optional<Board> laid_on(const Layout& layout, const PieceSet& set) const {
    if (layout.size != Size{set.instance.width, set.instance.height}) return std::nullopt;
    try {
      Board board = lay(layout, set);
      const bool is_its_own = !pieces_.empty() || judge(set.instance, board).faults.empty();
      return is_its_own ? std::optional(std::move(board)) : std::nullopt;
    } catch (const BrokenRule&) {
      return std::nullopt;
    }
  }

  std::string pieces_;
  ReadOptions options_;
  Sources sources_{options_};
  std::vector<std::shared_ptr<const PieceSet>> known_;
};

BoardReader::BoardReader(std::string pieces, ReadOptions options)
    : sets_(std::make_unique<Sets>(std::move(pieces), std::move(options))) {}

BoardReader::~BoardReader() = default;

PieceSet BoardReader::pieces() { return sets_->pieces(); }

std::vector<BoardReader::Read> BoardReader::read(const std::string& source) {
  std::vector<Read> boards;
  for (const Layout& layout : sets_->layouts(source)) boards.push_back(sets_->read(layout));
  return boards;
}

BoardReader::Read BoardReader::read(const PieceSet& set, const Board& board, const std::string& name) {
  return sets_->read(read_layouts({name, link_of(set, board)}).front(), &set);
}

}  // namespace evo::eternity
