// The best few boards of a round, which are polished at its end.
#pragma once

#include "kernels/eternity/polisher.h"

namespace evo::eternity {

class NearMisses : public BufferOwner {
 public:
  static constexpr std::uint32_t most = 16;

  NearMisses(Device& device, const Instance& instance);

  // The least stay, in whatever order they come.
  void add(const Elite& board);

  // For each board.
  struct Effort {
    std::uint64_t steps = 0;
    std::uint32_t least_walkers = 0;
  };

  // A few per cent of what a round of that width takes.
  static Effort effort_after(double width);

  // Gives every rank the first one's boards, and begins to polish them.
  void begin_polishing(Ranks& ranks, std::uint64_t seed, Effort effort);

  // Works for about `seconds`. True once it is done.
  bool polish(double seconds);

  // The boards as they now are, the best first. It is then empty.
  std::vector<Elite> take_polished();

  // To and from what a checkpoint holds.
  void save();
  void restore();

 private:
  [[nodiscard]] std::vector<std::byte> genomes() const;
  void assign(const std::vector<std::byte>& genomes);

  const Instance& instance_;
  std::vector<Elite> boards_;  // in order of cost and genome
  std::uint64_t steps_ = 0;
  Polisher polisher_;
  Buffer<Placement> saved_;
};

}  // namespace evo::eternity
