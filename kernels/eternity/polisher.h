// Improving whole boards, many at once, in slices. Each step gives a board more walkers and larger regions.
#pragma once

#include "kernels/eternity/polishing.h"
#include "kernels/evolution/search.h"

namespace evo::eternity {

class Polisher : public BufferOwner {
 public:
  // A full, legal board. Its instance's clues stay where they are.
  struct Start {
    const Instance* instance;
    Board board;
  };

  // For boards of this one's size and rules. `most_walkers` is for each board.
  Polisher(Device& device, const Instance& shape, std::uint32_t most_boards, std::uint32_t most_walkers);

  // How many a board has in that step, if there is room.
  [[nodiscard]] static std::uint32_t walkers_at(std::uint64_t step);

  // What becomes of a board depends on the seed, and not on the others. With `least_walkers`, the first step has
  // that many already, and the largest regions.
  void begin(const std::vector<Start>& starts, std::uint64_t seed, std::uint32_t least_walkers = 0);

  // Works for about `seconds`, within one step.
  void advance(double seconds);

  // These three are as of the last whole step.
  [[nodiscard]] std::uint64_t steps() const { return step_.number; }
  [[nodiscard]] std::vector<Cost> costs() const { return best_costs_.read(0, step_.boards); }
  [[nodiscard]] std::vector<Elite> boards() const;

 private:
  Device& device_;
  std::uint32_t most_walkers_;
  PolishStep step_;
  std::uint32_t next_job_ = 0;
  Pacer pacer_;

  Buffer<Tile> best_;
  Buffer<Cost> best_costs_;
  Buffer<Tile> tiles_;
  Buffer<Cost> walker_costs_;
};

}  // namespace evo::eternity
