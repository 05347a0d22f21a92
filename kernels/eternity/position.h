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

// How the positions that start a leg of the route came about. Each has a path: the number of the path before it,
// and then what was placed in one leg.
struct Ancestry {
  static constexpr std::uint32_t root = no_key<std::uint32_t>;

  const std::uint32_t* paths = nullptr;
  int leg_length = 0;                 // legs end at its multiples
  const Placement* prefix = nullptr;  // by depth: what every position starts with
  int prefix_length = 0;

  [[nodiscard]] EVO_BOTH int path_words() const { return 1 + divide_up(leg_length, 2); }

  // Lays the pieces before `depth` on a board. `cells` is by depth.
  EVO_BOTH void trace(std::uint32_t number, int depth, const std::uint16_t* cells, Placement* board) const {
    for (; number != root; depth -= leg_length) {
      const std::uint32_t* const path = paths + std::size_t{number} * path_words();
      for (int step = 0; step < leg_length; ++step)
        board[cells[depth - leg_length + step]] = static_cast<Placement>(path[1 + step / 2] >> step % 2 * 16);
      number = path[0];
    }
    for (int step = 0; step < prefix_length; ++step) board[cells[step]] = prefix[step];
  }
};

// What was placed at each depth of the present leg: for each position, the piece and the parent that it was added
// to.
struct History {
  std::uint32_t* parents = nullptr;
  Placement* placements = nullptr;
  std::uint32_t row_length = 0;
  int first_depth = 0;
  std::uint32_t* start_paths = nullptr;  // by position at that depth
  Ancestry ancestry{};

  [[nodiscard]] EVO_BOTH std::size_t row(int depth) const {
    return std::size_t{row_length} * (depth - first_depth);
  }

  // Calls `visit(depth, placed)` backward through the leg, and returns the path from which the position started.
  template <class Visit>
  [[nodiscard]] EVO_BOTH std::uint32_t walk_back(std::uint32_t index, int depth, Visit visit) const {
    while (--depth >= first_depth) {
      visit(depth, placements[row(depth) + index]);
      index = parents[row(depth) + index];
    }
    return start_paths[index];
  }

  // Lays all of a position's pieces on a board. `cells` is by depth.
  EVO_BOTH void trace(std::uint32_t index, int depth, const std::uint16_t* cells, Placement* board) const {
    const std::uint32_t path =
        walk_back(index, depth, [&](int at, Placement placed) { board[cells[at]] = placed; });
    ancestry.trace(path, first_depth, cells, board);
  }
};

//   | a bit for each used piece | loss | lineage | mismatches | the last colour in each of the route's lines |
class Position {
 public:
  EVO_BOTH Position(Chunk* record, int used_words)
      : used_(reinterpret_cast<std::uint32_t*>(record)), rest_(used_ + used_words) {}

  static constexpr int fixed_bytes = 10;
  static constexpr std::uint32_t base_loss = 1 << 16;  // which every loss includes, since some terms are negative
  static constexpr std::uint32_t dropped = 1 << 27;    // the loss of one that is to have no children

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

// The lineages up to this make a sample of about `wanted`, out of so many positions.
inline std::uint32_t lineage_bound(std::uint32_t wanted, std::uint32_t of) {
  return static_cast<std::uint32_t>(std::uint64_t{no_key<std::uint32_t>} * smaller(wanted, of) / of);
}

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
