// An opening: the start of a board, with no mismatch. It holds only what its future depends on; the pieces' places
// are in the beam's history.
#pragma once

#include "kernels/eternity/position.h"

namespace evo::eternity {

// What is left of one colour, in 16 bits: edges that no piece has begun, and edges begun at the frontier.
struct Stock {
  // The high bits may wrap on a freak board, which only blurs the fitness.
  static constexpr int frontier_shift = 11;
  static constexpr std::uint32_t one_begun = 1 << frontier_shift;

  std::uint16_t bits;

  [[nodiscard]] EVO_BOTH std::uint32_t unbegun() const { return bits & (one_begun - 1); }
  [[nodiscard]] EVO_BOTH std::uint32_t sides() const { return 2 * unbegun() + (bits >> frontier_shift); }
  EVO_BOTH void begin_edge() { bits += one_begun - 1; }
  EVO_BOTH void end_edge() { bits -= one_begun; }
};

// Logarithms of the factors by which the ways to match up the remaining sides have shrunk, and a random handicap.
struct Losses {
  std::uint32_t sides;
  std::uint32_t edges;
  std::uint32_t handicap;
};

//   | Losses | a bit for each used piece | a Stock for each colour | the last colour in each line |
class OpeningLayout {
 public:
  OpeningLayout(int pieces, int colours, int lines)
      : used_words_(divide_up<int>(Candidate::link_piece(pieces) + 1, 32)),
        stocks_at_(sizeof(Losses) + used_words_ * sizeof(std::uint32_t)),
        frontier_at_(stocks_at_ + colours * sizeof(Stock)),
        lines_(lines),
        chunks_(divide_up<int>(frontier_at_ + lines, sizeof(Chunk))) {}

  [[nodiscard]] EVO_BOTH int chunks() const { return chunks_; }
  [[nodiscard]] EVO_BOTH int used_words() const { return used_words_; }
  [[nodiscard]] EVO_BOTH int lines() const { return lines_; }

  [[nodiscard]] EVO_BOTH Chunk* at(Chunk* openings, std::uint32_t index) const {
    return openings + std::size_t{index} * chunks_;
  }

  EVO_BOTH static Losses& losses(Chunk* opening) { return *part<Losses>(opening, 0); }
  EVO_BOTH static std::uint32_t* used(Chunk* opening) { return part<std::uint32_t>(opening, sizeof(Losses)); }
  [[nodiscard]] EVO_BOTH Stock* stocks(Chunk* opening) const { return part<Stock>(opening, stocks_at_); }
  [[nodiscard]] EVO_BOTH Colour* frontier(Chunk* opening) const { return part<Colour>(opening, frontier_at_); }

  // The blank piece is always used.
  EVO_BOTH static bool is_used(Chunk* opening, std::uint32_t piece) {
    return (used(opening)[piece / 32] >> piece % 32 & 1) != 0;
  }
  EVO_BOTH static void use(Chunk* opening, std::uint32_t piece) { used(opening)[piece / 32] |= 1U << piece % 32; }

 private:
  template <class T>
  EVO_BOTH static T* part(Chunk* opening, int offset) {
    return reinterpret_cast<T*>(reinterpret_cast<std::byte*>(opening) + offset);
  }

  int used_words_;
  int stocks_at_;
  int frontier_at_;
  int lines_;
  int chunks_;
};

// The openings at one depth.
struct OpeningsView {
  OpeningLayout layout;
  Chunk* records;
  std::uint32_t count;
  History history;
};

}  // namespace evo::eternity
