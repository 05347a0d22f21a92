// The features of a board, over any word of kernels/device/lanes.h. Each lane holds a board of its own, laid out
// as in game.h. The player's set of features is the same in all lanes, so leaving one out costs only a jump.
#pragma once

#include "kernels/device/lanes.h"
#include "kernels/tetris/game.h"
#include "kernels/tetris/player.h"

namespace evo::tetris {
inline namespace EVO_BUILD {

template <class Word>
using Columns = std::array<Word, width>;

// An array of what `value_of` gives for each index.
template <int Count = width, class ValueOf>
EVO_DEVICE auto each(ValueOf value_of) {
  std::array<decltype(value_of(0)), Count> values;
  EVO_UNROLL
  for (int index = 0; index < Count; ++index) values[index] = value_of(index);
  return values;
}

template <int Count = width, class ValueOf, class Combine>
EVO_DEVICE auto fold(ValueOf value_of, Combine combine) {
  auto result = value_of(0);
  EVO_UNROLL
  for (int index = 1; index < Count; ++index) result = combine(result, value_of(index));
  return result;
}

template <int Count = width, class ValueOf>
EVO_DEVICE auto sum_of(ValueOf value_of) {
  return fold<Count>(value_of, [](auto a, auto b) { return a + b; });
}

template <int Count = width, class ValueOf>
EVO_DEVICE auto union_of(ValueOf value_of) {
  return fold<Count>(value_of, [](auto a, auto b) { return a | b; });
}

template <int Count = width, class ValueOf>
EVO_DEVICE auto most_of(ValueOf value_of) {
  return fold<Count>(value_of, [](auto a, auto b) { return larger(a, b); });
}

template <int Count = width, class ValueOf>
EVO_DEVICE auto least_of(ValueOf value_of) {
  return fold<Count>(value_of, [](auto a, auto b) { return smaller(a, b); });
}

// A column's neighbours. At a wall, which is no lower than any column, the other neighbour stands in.
EVO_DEVICE constexpr int left_of(int x) { return x == 0 ? 1 : x - 1; }
EVO_DEVICE constexpr int right_of(int x) { return x == width - 1 ? x - 1 : x + 1; }

// The highest filled cell of a column, or the floor.
template <class Word>
EVO_DEVICE Word top_of(Word column) {
  return column & -column;
}

template <class Word>
EVO_DEVICE Word holes_in(Word column) {
  return -column & ~column;
}

// A player's weights, feature by feature and `Stride` apart, and the height of its board.
template <class Word, int Stride>
struct Judge {
  FeatureSet features;
  const Wide<Word>* weights;
  int height;
};

// The weighted sum of one move's features.
template <class Word, int Stride>
class Score {
 public:
  EVO_DEVICE explicit Score(const Judge<Word, Stride>& judge)
      : features(judge.features),
        height(splat<Word>(judge.height)),
        field(splat<Word>(~empty_column(judge.height))),
        weights_(judge.weights) {}

  // A feature that the player lacks has a weight of 0.
  EVO_DEVICE void add(Feature feature, Word value) {
    total.add(weights_[static_cast<int>(feature) * Stride], value);
  }

  // Calls `value_of` only if the player has the feature.
  template <class ValueOf>
  EVO_DEVICE void add(Feature feature, ValueOf value_of) {
    if (features.has(feature)) add(feature, value_of());
  }

  const FeatureSet features;
  const Word height;
  const Word field;  // the bits of a column that are cells
  Wide<Word> total;

 private:
  const Wide<Word>* weights_;
};

// A board for the features that count cells, with the walls at both ends. A word holds one column, or two that are
// five apart, 16 bits to each.
template <class Word, int Count>
struct Strip {
  static constexpr std::int32_t top_row = Count == width ? 1 : 0x10001;

  std::array<Word, Count + 2> words;
  int hidden_rows = 0;  // empty ones, cut from the top

  [[nodiscard]] EVO_DEVICE Word operator[](int x) const { return words[x + 1]; }

  // The leftmost cell of each gap in a row.
  [[nodiscard]] EVO_DEVICE Word gap_starts(int x) const { return words[x] & ~words[x + 1]; }

  // For cells that neighbouring columns can never have in the same row, a word serves for both.
  template <class CellsOf>
  EVO_DEVICE static auto paired(CellsOf cells_of) {
    return each<(Count + 1) / 2>([&](int i) { return cells_of(2 * i) | cells_of(smaller(2 * i + 1, Count - 1)); });
  }
};

template <class Word>
EVO_DEVICE Strip<Word, width> strip_of(const Columns<Word>& board) {
  return {each<width + 2>([&](int x) { return x == 0 || x > width ? splat<Word>(-1) : board[x - 1]; })};
}

template <class Word>
EVO_DEVICE Strip<Word, width / 2> folded_strip_of(const Columns<Word>& board, int hidden_rows) {
  constexpr int half = width / 2;
  const auto words = each<half>(
      [&](int x) { return (board[x] >> hidden_rows & 0xFFFF) + (board[x + half] << (16 - hidden_rows)); });
  return {{words[4] << 16 | 0xFFFF, words[0], words[1], words[2], words[3], words[4], words[0] >> 16 | ~0xFFFF},
          hidden_rows};
}

// A shaft runs from a well cell down to the next filled cell. Each of its starts counts the cells from there on:
// the well cells for `wells`, and all its cells for `fast_wells`. So the starts step down together, and those
// still in their shaft are counted at each step. Neighbouring shafts never share a row.
template <class Word, int Count>
EVO_DEVICE Word well_depths(const Strip<Word, Count>& strip, bool from_every_cell) {
  constexpr int pairs = (Count + 1) / 2;
  const auto cells = each<Count>([&](int x) { return strip.gap_starts(x) & strip[x + 1]; });
  const auto borrowed = strip.paired([&](int x) { return (strip[x] - cells[x]) & ~strip[x]; });
  auto starts = strip.paired([&](int x) { return cells[x]; });
  const auto way_down =
      each<pairs>([&](int i) { return borrowed[i] ^ starts[i]; });  // the shafts, less their tops
  if (from_every_cell) starts = each<pairs>([&](int i) { return starts[i] | way_down[i]; });

  Word total = ones(starts);
  const auto step = [&] {
    starts = each<pairs>([&](int i) { return (starts[i] + starts[i]) & way_down[i]; });
    total += ones(starts);
  };
  do {
    step();
    step();
  } while (any(union_of<pairs>([&](int i) { return starts[i]; })));
  return total;
}

template <class Word, int Count, class Score>
EVO_DEVICE void add_counts(Score& score, const Strip<Word, Count>& strip) {
  using enum Feature;
  constexpr std::int32_t top_row = Strip<Word, Count>::top_row;
  score.add(row_transitions, [&] {
    return 2 * (ones(strip.paired([&](int x) { return strip.gap_starts(x); })) + splat<Word>(strip.hidden_rows));
  });
  score.add(column_transitions,
            [&] { return ones(each<Count>([&](int x) { return strip[x] ^ (strip[x] << 1 & ~top_row); })); });
  // A column's negation is its holes and its top.
  score.add(holes, [&] { return ones(each<Count>([&](int x) { return top_row - 1 - strip[x]; })) - width; });
  score.add(wells, [&] { return well_depths(strip, false); });
  score.add(fast_wells, [&] { return well_depths(strip, true); });
}

// In 32-bit lanes, a pile that is low enough, as nearly all are, takes half the words.
template <class Word, class Score>
EVO_DEVICE void add_counts(Score& score, const Columns<Word>& board, int height) {
  if constexpr (sizeof(Word) / lane_count<Word> == sizeof(std::int32_t)) {
    const int hidden_rows = larger(height - highest_narrow_board, 0);
    if (hidden_rows == 0 || !any_in_step(union_of([&](int x) { return board[x]; }) & ((1 << hidden_rows) - 1))) {
      return add_counts(score, folded_strip_of(board, hidden_rows));
    }
  }
  add_counts(score, strip_of(board));
}

template <class Word, class Score>
EVO_DEVICE void add_holes(Score& score, const Columns<Word>& board) {
  using enum Feature;
  const auto holes_at = [&](int x) { return holes_in(board[x]); };
  const Word rows = union_of(holes_at);
  score.add(rows_with_holes, ones(rows));
  score.add(hole_depth, ones(each([&](int x) { return board[x] & smear(holes_at(x)); })));
  if (!score.features.has_between(highest_hole, lowest_column)) return;

  const auto gaps_in = [&](Word some) { return ones(each([&](int x) { return some & ~board[x]; })); };
  const Word hole_row = top_of(rows);
  const Word lids = union_of([&](int x) { return (holes_at(x) & hole_row) != 0 ? board[x] : Word{}; });
  const Word bottom = most_of([&](int x) { return top_of(board[x]); });
  score.add(highest_hole, ones(-hole_row & score.field));
  score.add(hole_row_gaps, gaps_in(hole_row));
  score.add(gaps_to_dig, gaps_in(-top_of(lids)));
  score.add(open_row_gaps, gaps_in(top_of(rows | bottom) >> 1));
  score.add(lowest_column, ones(-bottom & score.field));
}

// A place where neighbouring columns make some pattern is the bit of the highest one's top, or 0 for none. So the
// largest is the lowest place, and a shift gives the top row of a piece that fits there.
template <class Word, class Score>
EVO_DEVICE void add_surface(Score& score, const Columns<Word>& board) {
  using enum Feature;
  constexpr int pairs = width - 1;
  const auto top = each([&](int x) { return top_of(board[x]); });
  const auto level = [&](int x) { return top[x] & top[x + 1]; };
  const auto rise = [&](int x) { return top[x] >> 1 & top[x + 1]; };
  const auto fall = [&](int x) { return top[x] & top[x + 1] >> 1; };
  const Word a_level = most_of<pairs>(level);
  const Word a_rise = most_of<pairs>(rise);
  const Word a_fall = most_of<pairs>(fall);
  const Word a_double_rise = most_of<pairs>([&](int x) { return top[x] >> 2 & top[x + 1]; });
  const Word a_double_fall = most_of<pairs>([&](int x) { return top[x] & top[x + 1] >> 2; });
  const auto count = [](auto... places) { return (flag(places != 0) + ...); };
  score.add(diversity, [&] { return count(a_level, a_rise, a_fall, a_double_rise, a_double_fall); });
  if (!score.features.has(steps, sz_room, jl_room)) return;

  const auto trio = [](auto pattern) { return most_of<pairs - 1>(pattern); };
  const auto room = [](Word first, Word second) {
    return ones(std::array{larger(first + first - 1, Word{}), larger(second + second - 1, Word{})});
  };
  const Word s = larger(a_fall >> 2, trio([&](int x) { return level(x) >> 1 & rise(x + 1); }) >> 1);
  const Word z = larger(a_rise >> 2, trio([&](int x) { return fall(x) & level(x + 1) >> 1; }) >> 1);
  const Word j_or_l = larger(a_level >> 3, trio([&](int x) { return level(x) & level(x + 1); }) >> 2);
  const Word j = larger(a_double_rise, trio([&](int x) { return level(x) & fall(x + 1); })) >> 1;
  const Word l = larger(a_double_fall, trio([&](int x) { return rise(x) & level(x + 1); })) >> 1;
  score.add(steps, sum_of<pairs>([&](int x) { return count(rise(x) | fall(x)); }));
  score.add(sz_room, room(s, z));
  score.add(jl_room, room(larger(j_or_l, j), larger(j_or_l, l)));
}

// Those of Bergström, Flom and Lewis that need the columns' heights or contents.
template <class Word, class Score>
EVO_DEVICE void add_profile(Score& score, const Columns<Word>& board) {
  using enum Feature;
  const auto cells = [&](std::int32_t rows) {
    return ones(each([&](int x) { return board[x] & score.field & splat<Word>(rows); }));
  };
  score.add(pile_height,
            [&] { return score.height - ones(top_of(union_of([&](int x) { return board[x]; })) - 1); });
  score.add(blocks, [&] { return cells(-1); });
  score.add(weighted_blocks, [&] {
    Word depths{};  // below the top row, summed a binary digit at a time
    for (const std::int32_t digit : {0x3FFF0000, 0x3F00FF00, 0x30F0F0F0, 0x0CCCCCCC, 0x2AAAAAAA}) {
      depths += depths + cells(digit);
    }
    return score.height * cells(-1) - depths;
  });
  score.add(connected_holes, [&] { return ones(each([&](int x) { return (board[x] + board[x]) & ~board[x]; })); });
  score.add(column_holes, [&] { return sum_of([&](int x) { return flag(holes_in(board[x]) != 0); }); });
  if (!score.features.has_between(bumpiness, clearable_lines)) return;

  const auto room = each([&](int x) { return ones(top_of(board[x]) - 1); });
  const auto depth = [&](int x) { return room[x] - larger(room[left_of(x)], room[right_of(x)]); };
  score.add(bumpiness, [&] {
    return sum_of<width - 1>([&](int x) { return larger(room[x] - room[x + 1], room[x + 1] - room[x]); });
  });
  score.add(deepest_well, [&] { return larger(most_of(depth), Word{}); });
  score.add(pits, [&] { return sum_of([&](int x) { return flag(depth(x) > 1); }); });
  score.add(clearable_lines, [&] {
    const Word bottom = most_of([&](int x) { return top_of(board[x]); });
    Word one_gap{};
    Word two_gaps{};
    EVO_UNROLL
    for (int x = 0; x < width; ++x) {
      two_gaps |= one_gap & ~board[x];
      one_gap |= ~board[x];
    }
    return ones(~two_gaps & (bottom - 1) & ~(bottom - 1) >> 4);
  });
}

template <class Word, class Score>
EVO_DEVICE void add_board(Score& score, const Columns<Word>& board, int height) {
  using enum Feature;
  add_counts(score, board, height);
  if (!score.features.has_between(hole_depth, jl_room)) return;
  if (score.features.has(hole_depth, rows_with_holes) || score.features.has_between(highest_hole, lowest_column)) {
    add_holes(score, board);
  }
  if (score.features.has(diversity, steps, sz_room, jl_room)) add_surface(score, board);
  if (score.features.has_between(pile_height, clearable_lines)) add_profile(score, board);
}

}  // namespace EVO_BUILD
}  // namespace evo::tetris
