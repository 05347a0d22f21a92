// The empty cells round a growing child, in order of confidence.
#pragma once

#include "kernels/device/scratch.h"
#include "kernels/device/team.h"

namespace evo::jigsaw {
inline namespace EVO_BUILD {

// A key per cell, and a lower bound on the keys of each block of cells. A bound is put right only when it comes
// first, so changing a key costs two stores, and a team finds the least in two reductions.
class Agenda {
 public:
  static constexpr std::uint32_t absent = 0xFFFF;
  static constexpr std::uint32_t stale = 0xFFFE;  // to be judged again before the next pop()

  static std::uint32_t scratch_bytes(int cells) {
    return Scratch::bytes_for<std::uint16_t>(blocks_for(cells) * block) +
           Scratch::bytes_for<std::uint32_t>(blocks_for(cells));
  }

  template <class Team>
  EVO_DEVICE Agenda(Team team, int cells, Scratch& scratch)
      : blocks_(blocks_for(cells)),
        keys_(scratch.take<std::uint16_t>(blocks_ * block)),
        bounds_(scratch.take<std::uint32_t>(blocks_)) {
    team.fill(keys_, blocks_ * block, absent);
    team.fill(bounds_, blocks_, no_key<std::uint32_t>);
  }

  [[nodiscard]] EVO_DEVICE bool is_stale(int cell) const { return keys_[cell] == stale; }

  // These three are for one thread.
  EVO_DEVICE void mark_stale(int cell) const { keys_[cell] = stale; }
  EVO_DEVICE void remove(int cell) const { keys_[cell] = absent; }
  EVO_DEVICE void set(int cell, std::uint32_t key) const {
    keys_[cell] = key;
    std::uint32_t& bound = bounds_[block_of(cell)];
    bound = smaller(bound, entry(cell));
  }

  // Takes out the cell with the least key. There must be one.
  template <class Team>
  [[nodiscard]] EVO_DEVICE int pop(Team team) const {
    for (;;) {
      const std::uint32_t least = team.min(blocks_, [&](int index) { return bounds_[index]; });
      const auto cell = static_cast<int>(least & 0xFFFF);
      const bool current = entry(cell) == least;
      if (current) team.once([&] { remove(cell); });
      const int first = block_of(cell) * block;
      const std::uint32_t bound = team.min(block, [&](int offset) { return entry(first + offset); });
      team.once([&] { bounds_[block_of(cell)] = bound; });
      if (current) return cell;
    }
  }

 private:
  static constexpr int block = 64;

  EVO_BOTH static int blocks_for(int cells) { return static_cast<int>(divide_up<unsigned>(cells, block)); }
  EVO_DEVICE static int block_of(int cell) { return static_cast<int>(static_cast<unsigned>(cell) / block); }
  [[nodiscard]] EVO_DEVICE std::uint32_t entry(int cell) const { return std::uint32_t{keys_[cell]} << 16 | cell; }

  int blocks_;
  std::uint16_t* keys_;
  std::uint32_t* bounds_;
};

}  // namespace EVO_BUILD
}  // namespace evo::jigsaw
