// Evolving paths in a beam: each generation extends every path by each move, and keeps the fittest distinct ones.
#pragma once

#include <memory>

#include "kernels/device/jobs.h"
#include "kernels/sliding/patterns.h"

namespace evo::sliding {

struct BeamOptions {
  static constexpr std::uint32_t most_paths = 1U << 26;

  std::uint64_t seed = 0;
  std::uint32_t paths = 0;
  std::uint32_t most_moves = 0;  // a beam that gets this far starts again, and settles its ties differently
  double excess_weight = 1;      // see Patterns::lookup()
};

// The first generation is the empty path. `patterns` must be of this goal and device.
std::unique_ptr<Search> make_path_beam(Device& device, const Board& start, const Board& goal,
                                       const BeamOptions& options, std::shared_ptr<Patterns> patterns);

// The rest is between the search and its kernels.

// A path is kept as the board where it ends: a byte for each tile's cell, in whole words, padded with this.
inline constexpr std::uint8_t no_cell = 0x7F;

struct alignas(8) Traits {
  static constexpr std::uint16_t start_estimate = 0x8000;  // only differences matter

  std::uint32_t hash;
  std::uint16_t estimate;
  std::uint8_t distance;
  std::uint8_t moves;  // a bit for each way on; never back, and none for a duplicate
};

struct Paths {
  std::uint64_t* boards;
  Traits* traits;
};

struct PathTally {
  std::uint64_t leader = never;  // distance << 32 | path
  std::uint64_t signature = 0;
  std::uint64_t distance_sum = 0;
};

// An extension's place is 4 × its path + its move. A generation's lineage has a bit for each place that survived,
// so its nth path came from its nth bit: a move costs half a byte, and is never copied.
struct Extension {
  const Frame* frame;
  PatternLookup patterns;
  int words;  // of a board
  std::uint64_t hash_key;
  std::uint32_t tie_key;
  Paths parents, children;
  Cost* costs;
  const std::uint32_t* survivors;
  std::uint64_t* hashes;
  std::uint32_t* lineage;
};

struct Ancestry {
  static constexpr std::uint32_t span_words = 1024;

  const std::uint32_t* lineage;
  std::uint32_t row_words;
  std::uint32_t* span_ones;  // for each span of each row, so that the one team which traces need not count them
  std::uint32_t row_spans;
  std::uint32_t length;
  std::uint32_t path;
  std::uint8_t* moves;
};

template <Backend>
void score_extensions(Device& device, const Extension& extension, JobRange parents);
template <Backend>
void extend_survivors(Device& device, const Extension& extension, JobRange survivors);
template <Backend>
void close_generation(Device& device, Traits* traits, const std::uint8_t* twins, std::uint32_t paths,
                      PathTally* tally);
template <Backend>
void trace_path(Device& device, const Ancestry& ancestry);

}  // namespace evo::sliding
