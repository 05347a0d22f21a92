// A population of openings, evolved a cell at a time: each is extended by every piece that fits, and the fittest
// extensions are kept. The fittest leave the pieces that can still be matched up in the most ways.
#pragma once

#include "kernels/eternity/candidate_tables.h"
#include "kernels/eternity/opening.h"
#include "kernels/evolution/beam.h"

namespace evo::eternity {

// All that the kernels need to extend the openings by one cell.
struct Extension {
  static constexpr int offspring = 4;     // of one opening, the best that compete
  static constexpr int per_nat = 1024;    // the unit of logarithms
  static constexpr int full_weight = 16;  // and of weights
  static constexpr int demand_weight = 24;
  static constexpr std::uint32_t logs_size = 8192;
  static constexpr std::uint32_t plenty = 9 * per_nat;  // above every logarithm

  struct Cell {
    std::uint32_t lists;
    int row, column;  // its places in the frontier
  };

  OpeningsView from;
  const Group* groups;
  const Candidate* by_placement;  // with the quota's charge as the penalty
  const std::uint16_t* logs;
  const Colour* demands;  // what clues ask of the cells that are still empty
  int demand_count;
  std::uint32_t pieces, colours;
  Cell here, next;
  bool looks_ahead;
  std::array<std::uint8_t, sides> in_stock;  // colour masks: behind, below, ahead, above; zero on a clue's edge
  Placement forced;                          // or empty
  int side_weight, edge_weight, quota_weight;
  std::uint32_t noise, key;
  const std::uint8_t* twins;  // may be null
  Cost* costs;
  Placement* extensions;  // beside the costs
};

template <Backend>
void hash_openings(Device& device, const OpeningsView& openings, std::uint64_t* hashes);
template <Backend>
void score_extensions(Device& device, const Extension& step);
template <Backend>
void build_extensions(Device& device, const Extension& step, const std::uint32_t* survivors, std::uint32_t count,
                      Chunk* to);

// How one population of openings is to be evolved.
struct OpeningPlan {
  std::uint32_t width = 0;
  int depth = 0;
  double noise = 0;  // the most that chance adds to the loss at each cell, in nats
  std::uint32_t key = 0;
  std::vector<Placement> prefix{};      // by depth: what every opening starts with
  std::vector<Colour> quota_colours{};  // if there are any, using them up is the whole fitness
};

class Openings {
 public:
  Openings(Device& device, const Instance& instance, int lines, std::uint32_t most, int deepest);

  void visit_state(const BufferVisitor& visit);

  // The route must last until the next call.
  void begin(const Route& route, OpeningPlan plan);

  // Adds a cell to the openings. False, with nothing changed, once they are as deep as they will get.
  bool extend();

  [[nodiscard]] OpeningsView view() const;
  [[nodiscard]] std::uint64_t placements() const { return placements_made_; }

 private:
  void write_demands();
  void write_root();
  [[nodiscard]] Extension::Cell cell_at(int depth) const;
  [[nodiscard]] Extension next_step();
  [[nodiscard]] Chunk* half(int depth) const;

  Device& device_;
  const Instance& instance_;
  int colours_;
  OpeningLayout layout_;
  std::uint32_t most_;

  const Route* route_ = nullptr;
  OpeningPlan plan_;
  std::vector<std::uint32_t> lists_;  // by depth
  std::vector<int> demands_left_;     // by depth
  int depth_ = 0;
  std::uint32_t count_ = 0;
  std::uint64_t placements_made_ = 0;

  Beam beam_;
  Buffer<Chunk> records_;  // two halves: even depths, then odd
  Buffer<Placement> extensions_;
  Buffer<std::uint32_t> parents_;
  Buffer<Placement> placements_;
  Buffer<std::uint16_t> logs_;
  Buffer<Candidate> by_placement_;
  Buffer<Colour> demands_;  // the last to be met first
  Table<Group> groups_;
};

// Each colour's sides on all the pieces.
std::vector<int> count_sides(const Instance& instance);

}  // namespace evo::eternity
