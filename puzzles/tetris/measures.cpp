// The features by their definitions, cell by cell.
#include <algorithm>
#include <cstdlib>

#include "puzzles/tetris/rules.h"

namespace evo::tetris {
namespace {

template <class Term>
int sum_below(int count, Term term) {
  int total = 0;
  for (int index = 0; index < count; ++index) total += term(index);
  return total;
}

class Survey {
 public:
  Survey(const Board& before, const Move& move) : before_(before), move_(move), board_(move.after) {
    for (int x = 0; x < width; ++x) {
      heights_[x] = board_.column_height(x);
      while (stacks_[x] < heights_[x] && filled(x, stacks_[x])) ++stacks_[x];
    }
  }

  [[nodiscard]] int doubled(Feature feature) const {
    return feature == Feature::landing_height ? move_.cells.front().y + move_.cells.back().y
                                              : 2 * of_move(feature);
  }

 private:
  [[nodiscard]] int of_move(Feature feature) const {
    const auto of_piece = [&](auto term) {
      return sum_below(4, [&](int cell) { return term(move_.cells[cell].x, move_.cells[cell].y); });
    };
    const auto block = [&](int x, int y) { return x >= 0 && x < width && y >= 0 && before_.filled(x, y) ? 1 : 0; };
    switch (feature) {
      using enum Feature;
      case eroded_cells:
        return move_.lines * move_.cells_cleared;
      case lines:
        return move_.lines;
      case tetrises:
        return move_.lines == 4 ? 1 : 0;
      case wall_contact:
        return of_piece([](int x, int /*y*/) { return x == 0 || x == width - 1; });
      case floor_contact:
        return of_piece([](int /*x*/, int y) { return y == 0; });
      case block_contact:
        return of_piece([&](int x, int y) { return block(x - 1, y) + block(x + 1, y) + block(x, y - 1); });
      default:
        return of_cells(feature);
    }
  }

  [[nodiscard]] int of_cells(Feature feature) const {
    const int rows = board_.height();
    switch (feature) {
      using enum Feature;
      case row_transitions:
        return cells([&](int x, int y) { return filled(x, y) != filled(x - 1, y); }) +
               rows_with([&](int x, int y) { return x == width - 1 && !filled(x, y); });
      case column_transitions:
        return cells([&](int x, int y) { return filled(x, y) != filled(x, y - 1); }) +
               columns([&](int x) { return filled(x, rows - 1); });
      case holes:
        return cells([&](int x, int y) { return is_hole(x, y); });
      case wells:
        return cells([&](int x, int y) { return is_well(x, y) ? depth(x, y) : 0; });
      case fast_wells:
        return cells([&](int x, int y) { return is_under_well(x, y) ? depth(x, y) : 0; });
      case hole_depth:
        return cells([&](int x, int y) { return covers(x, y); });
      case rows_with_holes:
        return rows_with([&](int x, int y) { return is_hole(x, y); });
      case blocks:
        return cells([&](int x, int y) { return filled(x, y); });
      case weighted_blocks:
        return cells([&](int x, int y) { return filled(x, y) ? y + 1 : 0; });
      case connected_holes:
        return cells([&](int x, int y) { return !filled(x, y) && filled(x, y + 1); });
      case highest_hole:
        return rows_to_last_hole();
      case hole_row_gaps:
        return gaps_in_rows(rows_to_last_hole() - 1, 1);
      case gaps_to_dig:
        return gaps_in_rows(0, rows_to_dig());
      case open_row_gaps:
        return gaps_in_rows(std::max(rows_to_last_hole(), std::ranges::min(heights_)), 1);
      default:
        return of_surface(feature);
    }
  }

  [[nodiscard]] int of_surface(Feature feature) const {
    const auto step = [&](int x) { return heights_[x + 1] - heights_[x]; };
    const auto pairs = [](auto term) { return sum_below(width - 1, term); };
    const auto sunk_by = [&](int least) { return columns([&](int x) { return pit_depth(x) >= least; }); };
    switch (feature) {
      using enum Feature;
      case diversity:
        return sum_below(5, [&](int kind) { return pairs([&](int x) { return step(x) == kind - 2; }) != 0; });
      case pile_height:
        return std::ranges::max(heights_);
      case column_holes:
        return columns([&](int x) { return stacks_[x] < heights_[x]; });
      case bumpiness:
        return pairs([&](int x) { return std::abs(step(x)); });
      case deepest_well:
        return sum_below(board_.height(), [&](int rows) { return sunk_by(rows + 1) != 0; });
      case pits:
        return sunk_by(2);
      case clearable_lines:
        return lines_for_an_upright_i();
      case lowest_column:
        return std::ranges::min(heights_);
      case sz_room:
        return room_for(S) + room_for(Z);
      case jl_room:
        return room_for(J) + room_for(L);
      case steps:
        return pairs([&](int x) { return std::abs(step(x)) == 1; });
      default:
        std::abort();
    }
  }

  template <class Term>
  static int columns(Term term) {
    return sum_below(width, term);
  }

  template <class Term>
  [[nodiscard]] int cells(Term term) const {
    return sum_below(board_.height(), [&](int y) { return columns([&](int x) { return term(x, y); }); });
  }

  template <class Test>
  [[nodiscard]] int rows_with(Test test) const {
    return sum_below(board_.height(), [&](int y) { return columns([&](int x) { return test(x, y); }) != 0; });
  }

  [[nodiscard]] bool filled(int x, int y) const { return board_.filled(x, y); }
  [[nodiscard]] bool is_hole(int x, int y) const { return !filled(x, y) && y < heights_[x]; }
  [[nodiscard]] bool covers(int x, int y) const { return filled(x, y) && y > stacks_[x]; }
  [[nodiscard]] bool is_well(int x, int y) const { return !filled(x, y) && filled(x - 1, y) && filled(x + 1, y); }

  // Whether this is a well cell, or is joined to one above by empty cells.
  [[nodiscard]] bool is_under_well(int x, int y) const {
    while (y < board_.height() && !filled(x, y) && !is_well(x, y)) ++y;
    return is_well(x, y);
  }

  // The unbroken empty cells from this one down.
  [[nodiscard]] int depth(int x, int y) const {
    int empty = 0;
    while (!filled(x, y - empty)) ++empty;
    return empty;
  }

  [[nodiscard]] int rows_to_last_hole() const {
    int rows = board_.height();
    while (rows > 0 && columns([&](int x) { return is_hole(x, rows - 1); }) == 0) --rows;
    return rows;
  }

  // The height of the tallest column that has one of the highest holes.
  [[nodiscard]] int rows_to_dig() const {
    const int y = rows_to_last_hole() - 1;
    int rows = 0;
    for (int x = 0; x < width; ++x) rows = std::max(rows, is_hole(x, y) ? heights_[x] : 0);
    return rows;
  }

  [[nodiscard]] int gaps_in_rows(int first, int count) const {
    return cells([&](int x, int y) { return y >= first && y < first + count && !filled(x, y); });
  }

  // How far a column lies below the lower of its neighbours.
  [[nodiscard]] int pit_depth(int x) const {
    const int left = x == 0 ? board_.height() : heights_[x - 1];
    const int right = x == width - 1 ? board_.height() : heights_[x + 1];
    return std::max(std::min(left, right) - heights_[x], 0);
  }

  [[nodiscard]] int lines_for_an_upright_i() const {
    int most = 0;
    for (const int bottom : heights_) {
      most = std::max(most, sum_below(4, [&](int row) {
                        return columns([&](int x) { return filled(x, bottom + row); }) == width - 1;
                      }));
    }
    return most;
  }

  // The rows from the piece's top to the board's, where it lies lowest without making a hole; 0 if it cannot.
  [[nodiscard]] int room_for(Piece piece) const {
    int room = 0;
    for (const Rows& shape : orientations(piece)) {
      const int span = static_cast<int>(shape.front().size());
      const auto under = [&](int x) {
        return static_cast<int>(std::ranges::find(shape, '#', [&](auto& row) { return row[x]; }) - shape.begin());
      };
      for (int left = 0; left + span <= width; ++left) {
        const int bottom = heights_[left] - under(0);
        if (sum_below(span, [&](int x) { return heights_[left + x] == bottom + under(x); }) != span) continue;
        room = std::max(room, board_.height() - bottom - static_cast<int>(shape.size()) + 1);
      }
    }
    return room;
  }

  const Board& before_;
  const Move& move_;
  const Board& board_;
  std::array<int, width> heights_{};
  std::array<int, width> stacks_{};  // the unbroken filled cells from the floor up
};

}  // namespace

Values doubled_features(FeatureSet features, const Board& before, const Move& move) {
  const Survey survey(before, move);
  Values values{};
  for (int number = 0; number < feature_count; ++number) {
    if (const auto feature = static_cast<Feature>(number); features.has(feature))
      values[number] = survey.doubled(feature);
  }
  return values;
}

}  // namespace evo::tetris
