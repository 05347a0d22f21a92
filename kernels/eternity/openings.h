// One part of a beam of openings, or partial boards, led along a leg of the route a cell at a time.
#pragma once

#include "kernels/eternity/leg_fitness.h"

namespace evo::eternity {

class Openings : public BufferOwner {
 public:
  // The memory for some parts.
  struct Room {
    std::uint32_t positions = 1;
    std::uint64_t history = 0;

    void fit(int cells, std::uint32_t width);
  };

  // Any route of the same shape may be used with it.
  Openings(Device& device, const Instance& instance, const Route& shape, Room room);

  // Makes the fitness for a leg whose starts leave these pieces. The route and the plan must outlast the leg.
  void begin_leg(const Route& route, const OpeningPlan& plan, const Leg& leg, const Leftovers& left);

  // Where the positions that start a part are to be written, each with its path, and how many fit.
  [[nodiscard]] Positions room_for_starts() const;
  void start(std::uint32_t count, const Ancestry& ancestry);

  // For the first leg: starts from the plan's prefix alone.
  void start_from_prefix(std::uint32_t lineage, const Ancestry& ancestry);

  // Adds a cell to the positions, or on a GPU up to a row. False once they are as deep as they will get.
  bool extend();

  [[nodiscard]] const Positions& positions() const { return positions_; }
  [[nodiscard]] std::uint32_t least_loss() const { return tally_.floor; }  // in a sample
  [[nodiscard]] bool have_died_out() const {
    return positions_.count == 0 || positions_.depth < (plan_->may_end_early ? 1 : leg_.to);
  }
  [[nodiscard]] bool has_cut() const { return has_cut_; }  // whether selection may have dropped any of this part
  [[nodiscard]] std::uint64_t placements() const;
  [[nodiscard]] std::uint32_t grown_to(int depth) const { return depth > 0 ? counts_[depth] : 0; }

 private:
  void weigh();
  [[nodiscard]] std::uint32_t width_at(int depth) const { return divide_up(plan_->widths[depth], leg_.parts); }
  [[nodiscard]] bool may_break(int depth) const { return plan_->must_survive || plan_->breaks[depth] > 0; }
  [[nodiscard]] Leniency leniency_at(int depth);
  [[nodiscard]] std::vector<Growth> next_steps();
  [[nodiscard]] Growth step_from(const Positions& from, std::uint32_t sample_below, Leniency leniency);
  void queue(const Growth& step);
  [[nodiscard]] Tally grow_now(const Growth& step);
  [[nodiscard]] Tally shrink_to_fit(Growth step, Tally tally);
  [[nodiscard]] std::size_t half_for(int depth) const { return std::size_t{most_} * (depth % 2); }

  Device& device_;
  const Instance& instance_;
  std::uint32_t most_;
  std::uint32_t colours_;

  const Route* route_ = nullptr;
  const OpeningPlan* plan_ = nullptr;
  Leg leg_;
  LegFitness fitness_;
  Positions positions_;
  std::vector<std::uint32_t> counts_;  // by depth: of the positions that were grown
  Tally tally_{};
  bool has_cut_ = false;
  std::uint32_t sample_below_ = 0;  // the lineages of the present sample

  Buffer<Chunk> records_;          // two halves: even depths, then odd
  Buffer<std::uint32_t> samples_;  // likewise
  Buffer<std::uint32_t> parents_;
  Buffer<Placement> placements_;
  Buffer<std::uint32_t> start_paths_;
  Buffer<Tally> tallies_;  // by depth
  Buffer<std::uint32_t> histograms_;
  Buffer<std::uint64_t> duplicates_;
};

}  // namespace evo::eternity
