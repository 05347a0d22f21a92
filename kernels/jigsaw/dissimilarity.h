// How unlike two borders are: each side predicts the other's colours, and counts its surprise in units of its own
// roughness. docs/jigsaw.md has the formula. The plain rules repeat these operations in the same order.
#pragma once

#include <cmath>

#include "kernels/device/scratch.h"
#include "kernels/device/team.h"
#include "kernels/jigsaw/profiles.h"
#include "kernels/jigsaw/seams.h"

namespace evo::jigsaw {
inline namespace EVO_BUILD {

// A dissimilarity plus one, as 5 bits of exponent and 11 of mantissa. It keeps the order of the floats, and fits
// the table in which it will be normalised.
struct RawCost {
  static constexpr std::uint32_t none = 0xFFFF;
  static constexpr std::uint32_t bits_of_one = 0x3F800000;
  static constexpr int dropped_bits = 12;

  EVO_DEVICE static std::uint32_t pack(float dissimilarity) {
    return smaller((bits_of(dissimilarity + 1) - bits_of_one) >> dropped_bits, none);
  }
  EVO_DEVICE static float unpack(std::uint32_t raw) { return float_of((raw << dropped_bits) + bits_of_one); }
};

// A job is one side of a block of poses.
struct MakeProfiles {
  static constexpr int team_width = Profile::block;
  static constexpr float expected_reach = 0.5F;  // how far each side extends its gradient over the seam
  static constexpr float offered_reach = 0.25F;
  static constexpr float sketched_reach = 0.375F;
  static constexpr float sketched_luma = 8;  // a sketch's units to a level
  static constexpr float sketched_chroma = 64;

  Seams seams;  // with sketches, profiles are contiguous; without, interleaved
  const BorderPlace* borders;
  Metric metric;

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t job, Scratch /*scratch*/) const {
    const Profiles& profiles = seams.profiles;
    const int side = static_cast<int>(job % sides);
    const int length = profiles.perimeter.length(side);
    const bool sketched = seams.sketches != nullptr;
    team.for_lanes([&](int lane) {
      const std::uint32_t pose = job / sides * Profile::block + lane;
      const BorderPlace* const border =
          borders + profiles.perimeter.start(smaller(pose, profiles.poses - 1), side);
      describe(border, length, sketched ? profiles.contiguous(pose, side) : profiles.interleaved(pose, side));
      if (sketched && pose < profiles.poses) draw(border, length, seams.sketch(pose, side));
    });
  }

 private:
  EVO_DEVICE void describe(const BorderPlace* border, int length, Profile profile) const {
    const auto gradient = [&](int place) { return border[place].gradient; };
    for (int place = 0; place < length; ++place) {
      profile.set_place(place, border[place].edge + gradient(place) * expected_reach,
                        border[place].edge + gradient(place) * offered_reach);
    }
    if (metric.euclidean) return;
    profile.set_whitener(Profile::levels, whitener_for(length, gradient));
    profile.set_whitener(Profile::slopes, whitener_for(length - 1, [&](int place) {
                           return gradient(place + 1) - gradient(place);
                         }));
  }

  EVO_DEVICE static void draw(const BorderPlace* border, int length, Sketch& sketch) {
    const auto mean = [&](int stretch, int stretches) {
      const int first = stretch * length / stretches;
      const int last = larger((stretch + 1) * length / stretches, first + 1);
      Colour total{};
      for (int place = first; place < last; ++place) {
        total = total + border[place].edge + border[place].gradient * sketched_reach;
      }
      return total * (1 / static_cast<float>(last - first));
    };
    for (int i = 0; i < Sketch::lumas; ++i) {
      sketch.values[i] = static_cast<std::int16_t>(mean(i, Sketch::lumas).y * sketched_luma);
    }
    for (int i = 0; i < Sketch::chromas; ++i) {
      const Colour colour = mean(i, Sketch::chromas) * sketched_chroma;
      sketch.values[Sketch::lumas + 2 * i] = static_cast<std::int16_t>(colour.cb);
      sketch.values[Sketch::lumas + 2 * i + 1] = static_cast<std::int16_t>(colour.cr);
    }
  }

  // The inverse of the Cholesky factor of the samples' covariance.
  template <class Sample>
  [[nodiscard]] EVO_DEVICE Whitener whitener_for(int count, Sample sample) const {
    const float share = 1 / static_cast<float>(count);
    Colour total{};
    for (int place = 0; place < count; ++place) total = total + sample(place);
    Colour with_y{}, with_cb{}, with_cr{};
    for (int place = 0; place < count; ++place) {
      const Colour deviation = sample(place) - total * share;
      with_y = with_y + deviation * deviation.y;
      with_cb = with_cb + deviation * deviation.cb;
      with_cr = with_cr + deviation * deviation.cr;
    }
    // What is left of a variance is at least its floor, whatever the rounding says.
    const auto inverse_root = [](float variance, float floor) {
      return 1 / sqrtf(larger(variance, 0.0F) + floor);
    };
    const float y_y = inverse_root(with_y.y * share, metric.luma_floor);
    const float cb_on_y = with_y.cb * share * y_y;
    const float cr_on_y = with_y.cr * share * y_y;
    const float cb_cb = inverse_root(with_cb.cb * share - cb_on_y * cb_on_y, metric.chroma_floor);
    const float cr_on_cb = (with_cb.cr * share - cr_on_y * cb_on_y) * cb_cb;
    const float cr_cr =
        inverse_root(with_cr.cr * share - cr_on_y * cr_on_y - cr_on_cb * cr_on_cb, metric.chroma_floor);
    const float cb_y = -(cb_on_y * y_y) * cb_cb;
    return {y_y, cb_y, cb_cb, -(cr_on_y * y_y + cr_on_cb * cb_y) * cr_cr, -(cr_on_cb * cb_cb) * cr_cr, cr_cr};
  }
};

// For each lane, how much the guest's border surprises the host.
template <class Team, class Host, class Guest>
EVO_DEVICE auto misfit(Team team, int length, Host host, Guest guest) {
  typename Team::template PerLane<float> total, y, cb, cr;
  const auto error_at = [&](int lane, int place) {
    const Colour error = guest(lane).offered(place) - host(lane).expected(place);
    y[lane] = error.y;
    cb[lane] = error.cb;
    cr[lane] = error.cr;
    return error;
  };
  team.on_lanes([&](int lane) { total[lane] = host(lane).whitener(Profile::levels).surprise(error_at(lane, 0)); });
  for (int place = 1; place < length; ++place) {
    team.on_lanes([&](int lane) {
      const Colour before{y[lane], cb[lane], cr[lane]};
      const Colour error = error_at(lane, place);
      total[lane] += host(lane).whitener(Profile::levels).surprise(error) +
                     host(lane).whitener(Profile::slopes).surprise(error - before);
    });
  }
  return total;
}

// One side's dissimilarity to each of a block's, a lane to each: a load is one value for all, or a whole line.
// Each place adds one, since flat borders match perfectly by chance, and no other seam could rival that. It is
// added last, so that a seam has the same bits from either side.
template <class Team>
EVO_DEVICE auto dissimilarities(Team team, int length, Profile one, Profile block) {
  const auto same = [&](int /*lane*/) { return one; };
  const auto each = [&](int lane) { return block.beside(lane); };
  auto forward = misfit(team, length, same, each);
  auto backward = misfit(team, length, each, same);
  team.on_lanes([&](int lane) { forward[lane] = forward[lane] + backward[lane] + static_cast<float>(length); });
  return forward;
}

// The papers' measure, as a root mean square so that any length of seam fits the table.
template <class Team>
EVO_DEVICE auto distances(Team team, int length, Profile one, Profile block) {
  constexpr float units_per_level = 32;
  typename Team::template PerLane<float> total;
  team.on_lanes([&](int lane) { total[lane] = 0; });
  for (int place = 0; place < length; ++place) {
    team.on_lanes([&](int lane) {
      const Colour error = block.beside(lane).offered(place) - one.offered(place);
      total[lane] += error.y * error.y + error.cb * error.cb + error.cr * error.cr;
    });
  }
  team.on_lanes(
      [&](int lane) { total[lane] = units_per_level * sqrtf(total[lane] / static_cast<float>(length)); });
  return total;
}

// One thread's work on one pair, from contiguous profiles.
EVO_DEVICE std::uint32_t raw_cost(const Profiles& profiles, std::uint32_t pose, int side, std::uint32_t other) {
  return RawCost::pack(dissimilarities(Team<1>(), profiles.perimeter.length(side), profiles.contiguous(pose, side),
                                       profiles.contiguous(other, opposite(side)))[0]);
}

// A raw cost as a ratio to that of the best other pose, averaged over the seam's two sides.
EVO_DEVICE std::uint32_t against_rivals(const Seams& seams, std::uint32_t raw, std::ptrdiff_t pose, int side,
                                        std::ptrdiff_t other) {
  const auto ratio = [&](const std::uint16_t* best_two) {
    const std::uint32_t best = best_two[0];
    const std::uint32_t runner_up = best_two[1];
    return RawCost::unpack(raw) / RawCost::unpack(raw == best ? runner_up : best);
  };
  const float ratios = ratio(seams.rival_costs + (pose * sides + side) * 2) +
                       ratio(seams.rival_costs + (other * sides + opposite(side)) * 2);
  return static_cast<int>(smaller(ratios * (Seams::even * 0.5F), float{Seams::worst}));
}

}  // namespace EVO_BUILD
}  // namespace evo::jigsaw
