// The beam's cut, and its search for duplicates.
#include "kernels/sliding/beam.h"

#include "kernels/device/launch.h"

namespace evo::sliding {
namespace {

// The least cost at which a sample of the places has its share of survivors, found a bit at a time.
struct FindCut {
  static constexpr int team_width = 32;
  static constexpr std::uint32_t most_samples = 4096;

  const Cost* costs;
  std::uint32_t places;
  int samples;
  int wanted;
  Cost* cut;

  [[nodiscard]] std::uint32_t scratch_bytes() const { return Scratch::bytes_for<Cost>(most_samples); }

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t /*job*/, Scratch scratch) const {
    auto* const sample = scratch.take<Cost>(samples);
    team.for_each(samples, [&](int i) {
      sample[i] = costs[places <= most_samples ? i : multiply_high(hash(0, i), places)];
    });
    Cost found = 0;
    for (Cost bit = 1U << 31; bit != 0; bit >>= 1) {
      if (team.sum(samples, [&](int i) { return sample[i] < (found | bit); }) < wanted) found |= bit;
    }
    team.once([&] { *cut = smaller(found, no_cost - 1); });
  }
};

struct FlagFit {
  static constexpr int team_width = 32;
  static constexpr std::uint32_t batch = 1024;

  const Cost* costs;
  std::uint32_t places;
  const Cost* cut;
  std::uint8_t* flags;

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t job, Scratch /*scratch*/) const {
    const Cost most = *cut;
    const Cost* const from = costs + job * batch;
    std::uint8_t* const to = flags + job * batch;
    team.for_each(smaller(batch, places - job * batch), [=](int i) { to[i] = from[i] <= most; });
  }
};

struct Number {
  std::uint32_t* values;

  EVO_DEVICE void operator()(std::uint32_t item) const { values[item] = item; }
};

struct FlagRepeat {
  Pairs sorted;
  std::uint8_t* flags;

  EVO_DEVICE void operator()(std::uint32_t place) const {
    flags[sorted.values[place]] = place > 0 && sorted.keys[place] == sorted.keys[place - 1];
  }
};

}  // namespace

template <>
void flag_fittest<this_backend>(Device& device, const Cost* costs, std::uint32_t places, std::uint32_t width,
                                Cost* cut, std::uint8_t* flags) {
  const std::uint32_t samples = std::min(places, FindCut::most_samples);
  // A sample's error is about 3%; aiming twice that low makes an overflow rare.
  const std::uint64_t aim = places == samples ? width : std::uint64_t{width} * 15 / 16;
  const auto wanted = static_cast<int>(std::clamp<std::uint64_t>(aim * samples / places, 1, samples + 1));
  run_jobs(device, {0, 1}, FindCut{costs, places, static_cast<int>(samples), wanted, cut});
  run_jobs(device, {0, divide_up(places, FlagFit::batch)}, FlagFit{costs, places, cut, flags});
}

template <>
void flag_repeated_keys<this_backend>(Device& device, Pairs pairs, Pairs spare, std::uint32_t count,
                                      Workspace workspace, std::uint8_t* flags) {
  for_each(device, count, Number{pairs.values});
  for_each(device, count, FlagRepeat{device.sort(pairs, spare, count, 64, workspace), flags});
}

}  // namespace evo::sliding
