// The fingerprint is colour refinement: a colour is known by the company that it keeps.
#include "puzzles/eternity/real_set.h"

#include <algorithm>
#include <numeric>

#include "kernels/device/bits.h"

namespace evo::eternity {
namespace {

using Marks = std::array<std::uint64_t, most_colours>;

constexpr int rounds = 4;
constexpr std::uint64_t real_fingerprint = 0xB76164C01EC367AF;

// The viewer's number for each colour, in the order of their marks.
constexpr std::array<Colour, real_colours> viewer_colours{17, 8,  10, 20, 22, 6,  5,  2, 21, 15, 16, 14,
                                                          13, 18, 1,  7,  11, 12, 19, 9, 4,  0,  3};

// At first only the rim is told apart. Each round, a colour's mark becomes a sum over the sides that show it, of a
// hash of that piece's marks read clockwise from that side. No order, turn or number enters into that.
Marks marks_of(const std::vector<Edges>& pieces) {
  Marks marks{1};
  for (int round = 0; round < rounds; ++round) {
    Marks next{};
    for (const Edges& piece : pieces) {
      for (int side = 0; side < sides; ++side) {
        std::uint64_t company = 0;
        for (int step = 0; step < sides; ++step) company = hash64(company, marks[piece[(side + step) % sides]]);
        next[piece[side]] += company;
      }
    }
    marks = next;
  }
  return marks;
}

}  // namespace

const std::array<OfficialClue, 5> official_clues{{
    {9, 8, {8, 9, 9, 12}},
    {3, 3, {22, 11, 12, 13}},
    {3, 14, {22, 18, 22, 20}},
    {14, 3, {20, 9, 21, 12}},
    {14, 14, {16, 21, 15, 17}},
}};

std::optional<std::array<Colour, most_colours>> recognise(const std::vector<Edges>& pieces) {
  const Marks marks = marks_of(pieces);
  if (std::accumulate(marks.begin(), marks.end(), std::uint64_t{0}) != real_fingerprint) return std::nullopt;

  // Colours that no piece has are marked 0, and come last.
  std::array<Colour, most_colours> by_mark{};
  std::iota(by_mark.begin(), by_mark.end(), 0);
  std::ranges::sort(by_mark, std::greater(), [&](Colour colour) { return marks[colour]; });
  std::array<Colour, most_colours> renamed{};
  for (int rank = 0; rank < real_colours; ++rank) renamed[by_mark[rank]] = viewer_colours[rank];
  return renamed;
}

}  // namespace evo::eternity
