// Exhaustive search for 9×9, on a word for each digit in each band of three rows. The idea is Zhou Yundong's,
// known from JCZSolve: a digit takes one of six paths through a band's nine triads, so two table look-ups find its
// hidden singles and intersections.
//
//   bits of a word    0  1  2 |  3  4  5 |  6  7  8         triads   0 1 2
//                     9 10 11 | 12 13 14 | 15 16 17                  3 4 5
//                    18 19 20 | 21 22 23 | 24 25 26                  6 7 8
#include <algorithm>
#include <bit>

#include "puzzles/sudoku/exact.h"

namespace evo::sudoku {
namespace {

constexpr std::uint32_t top_row = 0777;
constexpr std::uint32_t left_column = 01'001'001;
constexpr std::uint32_t whole_band = top_row * left_column;

struct BandTables {
  std::array<std::uint8_t, 512> triads_of_row{};
  std::array<std::uint32_t, 512> on_a_path{};     // by the triads that have the digit: the cells that still can
  std::array<std::uint32_t, 512> on_all_paths{};  // likewise
  std::array<std::uint32_t, 512> lone_columns{};  // by the columns that have it: those alone in their box
  std::array<std::uint32_t, 27> peers{};

  constexpr BandTables() {
    for (std::uint32_t set = 0; set < 512; ++set) {
      for (int box = 0; box < 3; ++box) {
        const std::uint32_t three = set & 7U << 3 * box;
        if (three != 0) triads_of_row[set] |= 1 << box;
        if (std::has_single_bit(three)) lone_columns[set] |= three * left_column;
      }
      on_all_paths[set] = whole_band;
      std::array boxes{0, 1, 2};
      do {
        const std::uint32_t triads = 1 << boxes[0] | 8 << boxes[1] | 64 << boxes[2];
        const std::uint32_t cells = 7 << 3 * boxes[0] | 7 << (9 + 3 * boxes[1]) | 7 << (18 + 3 * boxes[2]);
        if ((triads & ~set) != 0) continue;
        on_a_path[set] |= cells;
        on_all_paths[set] &= cells;
      } while (std::next_permutation(boxes.begin(), boxes.end()));
    }
    for (int cell = 0; cell < 27; ++cell) {
      peers[cell] = (top_row << cell / 9 * 9 | 7 * left_column << cell % 9 / 3 * 3) ^ 1U << cell;
    }
  }
};

constexpr BandTables band_tables;

class Bands {
 public:
  explicit Bands(const Grid& givens) {
    places_.fill(whole_band);
    for (int cell = 0; cell < 81; ++cell) {
      if (givens[cell] != 0) choose(cell / 27 * 9 + givens[cell] - 1, cell % 27);
    }
  }

  // `word` is 9 × band + digit. Refining it will take the cell from the other digits.
  void choose(int word, int cell) { remove(word, band_tables.peers[cell]); }

  void remove(int word, std::uint32_t cells) {
    changed_ |= static_cast<std::uint32_t>((places_[word] & cells) != 0) << word;
    places_[word] &= ~cells;
  }

  // False at a contradiction.
  bool propagate() {
    do {
      while (changed_ != 0) {
        for (std::uint32_t words = changed_; words != 0; words &= words - 1) {
          if (!refine(std::countr_zero(words))) return false;
        }
      }
      for (int band = 0; band < 3; ++band) {
        if (!fill_naked_singles(band)) return false;
      }
    } while (changed_ != 0);
    return true;
  }

  [[nodiscard]] bool full() const { return (open_[0] | open_[1] | open_[2]) == 0; }

  // A word and a cell: of the cells with two candidates, the one whose row and box have most open cells.
  [[nodiscard]] std::pair<int, int> guess() const {
    const auto& choices = (pairs_[0] | pairs_[1] | pairs_[2]) != 0 ? pairs_ : open_;
    int best = 0;
    for (int band = 0; band < 3; ++band) {
      for (std::uint32_t cells = choices[band]; cells != 0; cells &= cells - 1) {
        const int cell = std::countr_zero(cells);
        best = std::max(best, std::popcount(open_[band] & band_tables.peers[cell]) << 7 | band << 5 | cell);
      }
    }
    return {first_word_with(best >> 5 & 3, best & 31), best & 31};
  }

  [[nodiscard]] Grid grid() const {
    Grid grid(81);
    for (int word = 0; word < 27; ++word) {
      for (std::uint32_t cells = places_[word]; cells != 0; cells &= cells - 1) {
        grid[word / 9 * 27 + std::countr_zero(cells)] = word % 9 + 1;
      }
    }
    return grid;
  }

 private:
  [[nodiscard]] int first_word_with(int band, int cell) const {
    std::uint32_t digits = 1 << 8;
    for (int digit = 0; digit < 8; ++digit) digits |= (places_[9 * band + digit] >> cell & 1) << digit;
    return 9 * band + std::countr_zero(digits);
  }

  bool refine(int word) {
    const auto& of_row = band_tables.triads_of_row;
    std::uint32_t cells = places_[word];
    const int triads = of_row[cells & top_row] | of_row[cells >> 9 & top_row] << 3 | of_row[cells >> 18] << 6;
    cells &= band_tables.on_a_path[triads];
    if (cells == 0) return false;

    const std::uint32_t columns = band_tables.lone_columns[(cells | cells >> 9 | cells >> 18) & top_row];
    remove(word < 18 ? word + 9 : word - 18, columns);
    remove(word < 9 ? word + 18 : word - 9, columns);

    const int band = word / 9;
    if (const std::uint32_t filled = cells & band_tables.on_all_paths[triads] & columns & open_[band]) {
      open_[band] ^= filled;
#pragma GCC unroll 9
      for (int digit = 0; digit < 9; ++digit) remove(9 * band + digit, filled);
    }
    places_[word] = cells;
    changed_ &= ~(1U << word);
    return true;
  }

  bool fill_naked_singles(int band) {
    std::uint32_t one = 0, two = 0, three = 0;  // the cells with at least so many candidates
#pragma GCC unroll 9
    for (int digit = 0; digit < 9; ++digit) {
      const std::uint32_t cells = places_[9 * band + digit];
      three |= two & cells;
      two |= one & cells;
      one |= cells;
    }
    pairs_[band] = two & ~three;
    if (one != whole_band) return false;
    for (std::uint32_t singles = open_[band] & ~two; singles != 0; singles &= singles - 1) {
      const int cell = std::countr_zero(singles);
      const int word = first_word_with(band, cell);
      if ((places_[word] >> cell & 1) == 0) return false;
      choose(word, cell);
    }
    return true;
  }

  std::array<std::uint32_t, 27> places_{};
  std::array<std::uint32_t, 3> open_{whole_band, whole_band, whole_band};
  std::array<std::uint32_t, 3> pairs_{};
  std::uint32_t changed_ = (1 << 27) - 1;  // the words to refine
};

// False if the search was cut short.
bool exhaust_bands(Bands bands, std::uint64_t& effort, Verdict& verdict) {
  while (bands.propagate()) {
    if (bands.full()) {
      verdict.several = !verdict.solution.empty();
      if (!verdict.several) verdict.solution = bands.grid();
      return !verdict.several;
    }
    if (effort == 0) return false;
    const auto [word, cell] = bands.guess();
    Bands guessed = bands;
    guessed.choose(word, cell);
    if (!exhaust_bands(guessed, effort, verdict)) return false;
    bands.remove(word, 1U << cell);
  }
  if (effort > 0) --effort;
  return true;
}

}  // namespace

Verdict settle_by_bands(const Grid& givens, std::uint64_t effort) {
  Verdict verdict;
  verdict.exhausted = exhaust_bands(Bands(givens), effort, verdict);
  return verdict;
}

}  // namespace evo::sudoku
