// A position: a board that is filled as far as some depth, perhaps with mismatches. It holds only what its future
// depends on, which for 16×16 fills one cache line; the pieces' places are in the history.
#pragma once

#include "kernels/eternity/candidates.h"

namespace evo::eternity {

// The unit in which positions are copied.
struct alignas(16) EVO_MAY_ALIAS Chunk {
  static constexpr int overread = 2;  // chunks that a sieve may load past the last record
  std::uint32_t words[4];
};

EVO_BOTH void copy_chunks(Chunk* to, const Chunk* from, int count) {
  for (int chunk = 0; chunk < count; ++chunk) to[chunk] = from[chunk];
}

// What was placed at each depth: for each position, the piece and the parent that it was added to.
struct History {
  const std::uint32_t* parents;
  const Placement* placements;
  const std::uint64_t* rows;  // by depth: its first entry

  // Lays a position's pieces on a board. `cells` is by depth.
  EVO_BOTH void trace(std::uint32_t index, int depth, const std::uint16_t* cells, Placement* board) const {
    while (--depth >= 0) {
      board[cells[depth]] = placements[rows[depth] + index];
      index = parents[rows[depth] + index];
    }
  }
};

//   | a bit for each used piece | loss | lineage | mismatches | the last colour in each of the route's lines |
class Position {
 public:
  EVO_BOTH Position(Chunk* record, int used_words)
      : used_(reinterpret_cast<std::uint32_t*>(record)), rest_(used_ + used_words) {}

  static constexpr int fixed_bytes = 10;

  [[nodiscard]] EVO_BOTH Chunk* record() const { return reinterpret_cast<Chunk*>(used_); }
  [[nodiscard]] EVO_BOTH std::uint32_t* used() const { return used_; }
  [[nodiscard]] EVO_BOTH std::uint32_t& loss() const { return rest_[0]; }
  // A hash of the way here. Positions lie in no fixed order, so all that is random about one comes from this.
  [[nodiscard]] EVO_BOTH std::uint32_t& lineage() const { return rest_[1]; }
  [[nodiscard]] EVO_BOTH std::uint16_t& breaks() const { return *reinterpret_cast<std::uint16_t*>(rest_ + 2); }
  [[nodiscard]] EVO_BOTH Colour* frontier() const { return reinterpret_cast<Colour*>(rest_) + fixed_bytes; }

  // For a blank or a link, the answer means nothing.
  [[nodiscard]] EVO_BOTH std::uint32_t used_bit(std::uint32_t piece) const {
    return used_[piece / 32] >> piece % 32 & 1;
  }
  [[nodiscard]] EVO_BOTH bool is_used(std::uint32_t piece) const { return used_bit(piece) != 0; }

 private:
  std::uint32_t* used_;
  std::uint32_t* rest_;
};

// The positions at one depth.
struct Positions {
  int used_words, lines, chunks;
  Chunk* records = nullptr;
  std::uint32_t count = 0;
  int depth = 0;
  History history{};

  static Positions shaped_for(int pieces, int lines) {
    const int words = divide_up(pieces, 32);
    return {words, lines, divide_up<int>(4 * words + Position::fixed_bytes + lines, sizeof(Chunk))};
  }

  EVO_BOTH Position operator[](std::uint32_t index) const {
    return {records + std::size_t{index} * chunks, used_words};
  }
};

}  // namespace evo::eternity
