// The techniques, each as a search for all of its instances.
#include "puzzles/sudoku/techniques.h"

#include <algorithm>
#include <bit>

namespace evo::sudoku {
namespace {

using Sets = std::array<std::uint32_t, Shape::largest>;

using Kind = Pattern::Kind;

constexpr int largest_subset = 4;

template <class Call>
void for_each_bit(std::uint32_t set, Call call) {
  for (; set != 0; set &= set - 1) call(std::countr_zero(set));
}

// The members that some sets have, and those that several have.
struct Overlap {
  std::uint32_t some = 0, several = 0;

  void add(std::uint32_t set) {
    several |= some & set;
    some |= set;
  }
  [[nodiscard]] std::uint32_t one() const { return some & ~several; }
};

void hidden_singles(const Marks& marks, int first_unit, int end_unit, Finds& finds) {
  const std::uint32_t all = (1U << marks.layout().shape.size()) - 1;
  for (int unit = first_unit; unit < end_unit; ++unit) {
    Overlap places;
    std::uint32_t placed = 0;
    for (const int cell : marks.layout().unit(unit)) {
      places.add(marks.candidates(cell));
      placed |= marks.digit(cell);
    }
    finds.contradiction |= (places.some | placed) != all;
    if (places.one() == 0) continue;
    for (const int cell : marks.layout().unit(unit)) finds.digits[cell] |= marks.candidates(cell) & places.one();
  }
}

void naked_singles(const Marks& marks, Finds& finds) {
  for (int cell = 0, cells = marks.layout().shape.cells(); cell < cells; ++cell) {
    const std::uint32_t digits = marks.candidates(cell);
    finds.digits[cell] |= (digits & (digits - 1)) == 0 ? digits : 0;
  }
}

// Three cells of a Frame Sudoku with a known sum.
class SummedThird {
 public:
  SummedThird(const Marks& marks, int third) : marks_(marks), line_(third / 3), sum_((*marks.thirds())[third]) {
    std::ranges::copy(marks.layout().unit(line_).subspan(third % 3 * 3, 3), cells_.begin());
  }

  // Strikes out what no arrangement has, of the partitions with all of `needed`. Returns the digits common to
  // those.
  std::uint32_t arrange(std::uint32_t needed, Finds& finds) const {
    std::array<std::uint32_t, 3> digits{}, possible{};
    for (int i = 0; i < 3; ++i) digits[i] = marks_.candidates(cells_[i]) | marks_.digit(cells_[i]);
    std::uint32_t common = ~0U;
    for (const std::uint32_t partition : partitions_of(sum_)) {
      if ((needed & ~partition) != 0 || (partition & ~(digits[0] | digits[1] | digits[2])) != 0) continue;
      for_each_bit(partition & digits[0], [&](int first) {
        const std::uint32_t rest = partition ^ 1U << first;
        for_each_bit(rest & digits[1], [&](int second) {
          const std::uint32_t last = rest ^ 1U << second;
          if ((last & digits[2]) == 0) return;
          possible = {possible[0] | 1U << first, possible[1] | 1U << second, possible[2] | last};
          common &= partition;
        });
      });
    }
    finds.contradiction |= possible[0] == 0;
    const Pattern why = pattern(needed == 0 ? Kind::partition : Kind::forced_inside, needed);
    for (int i = 0; i < 3; ++i) finds.strike(cells_[i], ~possible[i], why);
    return common;
  }

  void force(Finds& finds) const {
    const std::array units{line_, int{marks_.layout().units[cells_[0]][2]}};
    std::uint32_t needed = 0;
    for (const int unit : units) {
      std::uint32_t elsewhere = 0;
      for_the_rest_of(unit, [&](int cell) { elsewhere |= marks_.candidates(cell) | marks_.digit(cell); });
      needed |= 0x1FF & ~elsewhere;
    }
    const std::uint32_t common = arrange(needed, finds);
    for (const int unit : units)
      for_the_rest_of(unit, [&](int cell) { finds.strike(cell, common, pattern(Kind::forced_outside, common)); });
  }

 private:
  [[nodiscard]] Pattern pattern(Kind kind, std::uint32_t digits) const {
    return {.kind = kind, .sum = sum_, .digits = digits, .cells = cells_};
  }

  template <class Call>
  void for_the_rest_of(int unit, Call call) const {
    for (const int cell : marks_.layout().unit(unit)) {
      if (cell != cells_[0] && cell != cells_[1] && cell != cells_[2]) call(cell);
    }
  }

  const Marks& marks_;
  int line_;
  int sum_;
  std::array<int, 3> cells_{};
};

void use_sums(const Marks& marks, bool forcing, Finds& finds) {
  for (int third = 0; marks.thirds() && third < frame_thirds; ++third) {
    if ((*marks.thirds())[third] == 0) continue;
    const SummedThird summed(marks, third);
    forcing ? summed.force(finds) : void(summed.arrange(0, finds));
  }
}

// A band is the `lines` rows or columns that cross the same boxes, each box taking `length` cells of each.
void intersections_in_band(const Marks& marks, int first_line, int lines, int length, Finds& finds) {
  const int boxes = lines;
  const auto segment = [&](int line, int box) {
    return marks.layout().unit(first_line + line).subspan(box * length, length);
  };
  std::array<Sets, Shape::largest / 2> digits;
  std::array<Overlap, Shape::largest / 2> in_line{}, in_box{};
  for (int line = 0; line < lines; ++line) {
    for (int box = 0; box < boxes; ++box) {
      digits[line][box] = 0;
      for (const int cell : segment(line, box)) digits[line][box] |= marks.candidates(cell);
      in_line[line].add(digits[line][box]);
      in_box[box].add(digits[line][box]);
    }
  }
  for (int line = 0; line < lines; ++line) {
    for (int box = 0; box < boxes; ++box) {
      const std::uint32_t pointing = digits[line][box] & in_box[box].one() & in_line[line].several;
      const std::uint32_t claiming = digits[line][box] & in_line[line].one() & in_box[box].several;
      if ((pointing | claiming) == 0) continue;
      const int line_unit = first_line + line, box_unit = marks.layout().units[segment(line, box)[0]][2];
      const Pattern points{
          .kind = Kind::intersection, .unit = box_unit, .other_unit = line_unit, .digits = pointing};
      const Pattern claims{
          .kind = Kind::intersection, .unit = line_unit, .other_unit = box_unit, .digits = claiming};
      for (int other = 0; other < lines; ++other) {
        for (const int cell : segment(line, other)) finds.strike(cell, other == box ? 0 : pointing, points);
        for (const int cell : segment(other, box)) finds.strike(cell, other == line ? 0 : claiming, claims);
      }
    }
  }
}

void intersections(const Marks& marks, Finds& finds) {
  const Shape shape = marks.layout().shape;
  for (int row = 0; row < shape.size(); row += shape.box_height) {
    intersections_in_band(marks, row, shape.box_height, shape.box_width, finds);
  }
  for (int column = 0; column < shape.size(); column += shape.box_width) {
    intersections_in_band(marks, shape.size() + column, shape.box_width, shape.box_height, finds);
  }
}

// Subsets and fish are one argument: if k sets have only k members between them, no other set can have those.
// Calls `lose(set, member, those sets, their members)` for each that is lost.
template <class Lose>
void pigeonholes(const Sets& sets, int count, const Lose& lose, std::uint32_t chosen = 0,
                 std::uint32_t members = 0) {
  for (int next = static_cast<int>(std::bit_width(chosen)); next < count; ++next) {
    const std::uint32_t now_chosen = chosen | 1U << next;
    const std::uint32_t now_members = members | sets[next];
    if (sets[next] == 0 || std::popcount(now_members) > largest_subset) continue;
    if (std::popcount(now_members) > std::popcount(now_chosen)) {
      pigeonholes(sets, count, lose, now_chosen, now_members);
      continue;
    }
    for_each_bit(((1U << count) - 1) & ~now_chosen, [&](int other) {
      for_each_bit(sets[other] & now_members, [&](int member) { lose(other, member, now_chosen, now_members); });
    });
  }
}

// The rows and the columns that such an argument is about, and which of them are its sets.
struct Pigeonholes {
  std::uint32_t rows, columns;
  bool by_rows;
};

// The same, read by the rows and by the columns of a square of bits.
template <class Lose>
void pigeonholes_both_ways(const Sets& rows, int count, const Lose& lose) {
  Sets columns{};
  for (int row = 0; row < count; ++row) for_each_bit(rows[row], [&](int column) { columns[column] |= 1U << row; });
  pigeonholes(rows, count, [&](int row, int column, std::uint32_t sets, std::uint32_t members) {
    lose(row, column, Pigeonholes{sets, members, true});
  });
  pigeonholes(columns, count, [&](int column, int row, std::uint32_t sets, std::uint32_t members) {
    lose(row, column, Pigeonholes{members, sets, false});
  });
}

void subsets(const Marks& marks, Finds& finds) {
  const Shape shape = marks.layout().shape;
  for (int unit = 0; unit < shape.units(); ++unit) {
    const auto cells = marks.layout().unit(unit);
    Sets digits{};
    std::ranges::transform(cells, digits.begin(), [&](int cell) { return marks.candidates(cell); });
    pigeonholes_both_ways(digits, shape.size(), [&](int place, int digit, Pigeonholes why) {
      finds.strike(cells[place], 1U << digit,
                   {.kind = why.by_rows ? Kind::naked_subset : Kind::hidden_subset,
                    .unit = unit,
                    .digits = why.columns,
                    .places = why.rows});
    });
  }
}

void fish(const Marks& marks, Finds& finds) {
  const int size = marks.layout().shape.size();
  for (int digit = 0; digit < size; ++digit) {
    Sets places{};
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column < size; ++column) {
        places[row] |= (marks.candidates(row * size + column) >> digit & 1) << column;
      }
    }
    pigeonholes_both_ways(places, size, [&](int row, int column, Pigeonholes why) {
      finds.strike(row * size + column, 1U << digit,
                   {.kind = Kind::fish,
                    .unit = why.by_rows ? 0 : size,
                    .digits = 1U << digit,
                    .places = why.by_rows ? why.columns : why.rows,
                    .lines = why.by_rows ? why.rows : why.columns});
    });
  }
}

// A pivot of xy or xyz sees xz and yz, so z is in one of those that have it.
void wings(const Marks& marks, Finds& finds) {
  const Layout& layout = marks.layout();
  const auto sees = [&](int one, int other) {
    const auto &a = layout.units[one], &b = layout.units[other];
    return one != other && (a[0] == b[0] || a[1] == b[1] || a[2] == b[2]);
  };
  std::vector<int> pairs, pincers;
  for (int cell = 0; cell < layout.shape.cells(); ++cell) {
    if (std::popcount(marks.candidates(cell)) == 2) pairs.push_back(cell);
  }
  for (int pivot = 0; pivot < layout.shape.cells(); ++pivot) {
    const std::uint32_t own = marks.candidates(pivot);
    if (own == 0 || std::popcount(own) > 3) continue;
    pincers.clear();
    std::ranges::copy_if(pairs, std::back_inserter(pincers), [&](int cell) { return sees(pivot, cell); });
    for (const int one : pincers) {
      for (const int other : pincers) {
        const std::uint32_t z = marks.candidates(one) & marks.candidates(other);
        if (std::popcount(z) != 1 || (own & ~z) != (marks.candidates(one) ^ marks.candidates(other))) continue;
        for (int cell = 0; cell < layout.shape.cells(); ++cell) {
          if (sees(cell, one) && sees(cell, other) && ((own & z) == 0 || sees(cell, pivot)))
            finds.strike(cell, z, {.kind = Kind::wing, .digits = z, .cells = {pivot, one, other}});
        }
      }
    }
  }
}

}  // namespace

std::span<const std::uint32_t> partitions_of(int sum) {
  static const auto by_sum = [] {
    std::array<std::vector<std::uint32_t>, 45> partitions;
    for (std::uint32_t digits = 0; digits < 1 << 9; ++digits) {
      int total = 0;
      for_each_bit(digits, [&](int digit) { total += digit + 1; });
      if (std::popcount(digits) == 3) partitions[total].push_back(digits);
    }
    return partitions;
  }();
  return by_sum.at(sum);
}

void look_for(Technique technique, const Marks& marks, Finds& finds) {
  const int size = marks.layout().shape.size();
  switch (technique) {
    case Technique::box_single:
      return hidden_singles(marks, 2 * size, 3 * size, finds);
    case Technique::line_single:
      return hidden_singles(marks, 0, 2 * size, finds);
    case Technique::naked_single:
      return naked_singles(marks, finds);
    case Technique::partition:
    case Technique::forced_by_sum:
      return use_sums(marks, technique == Technique::forced_by_sum, finds);
    case Technique::intersection:
      return intersections(marks, finds);
    case Technique::subset:
      return subsets(marks, finds);
    case Technique::fish:
      return fish(marks, finds);
    case Technique::wing:
      return wings(marks, finds);
    case Technique::trial:
    case Technique::guess:
      return;
  }
}

}  // namespace evo::sudoku
