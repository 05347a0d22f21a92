// From a side's border to its profile and its sketch. The plain rules repeat these operations in the same order.
#pragma once

#include <array>
#include <cmath>

#include "kernels/device/scratch.h"
#include "kernels/device/team.h"
#include "kernels/jigsaw/seams.h"

namespace evo::jigsaw {
inline namespace EVO_BUILD {

// A job is one side of a block of poses. With sketches, profiles are contiguous; without, interleaved.
struct MakeProfiles : TableMemory {
  static constexpr int team_width = Profile::block;
  static constexpr float expected_reach = 0.5F;  // how far each side extends its gradient over the seam
  static constexpr float offered_reach = 0.25F;
  static constexpr float sketched_reach = 0.375F;
  static constexpr float sketched_luma = 8;  // a sketch's units to a level
  static constexpr float sketched_chroma = 64;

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
  template <std::size_t Count>
  EVO_DEVICE static void store(Floats to, const std::array<float, Count>& values) {
    EVO_UNROLL
    for (int i = 0; i < int{Count}; ++i) to[i] = values[i];
  }

  EVO_DEVICE void describe(const BorderPlace* border, int length, Profile profile) const {
    const auto gradient = [&](int place) { return border[place].gradient; };
    const auto change = [&](int place) { return gradient(place + 1) - gradient(place); };
    const auto extended = [&](int place, float reach) {
      const Colour colour = border[place].edge + gradient(place) * reach;
      return std::array{colour.y, colour.cb, colour.cr};
    };
    for (int place = 0; place < length; ++place) {
      store(profile.expected(place), extended(place, expected_reach));
      store(profile.offered(place), extended(place, offered_reach));
    }
    if (metric.euclidean) return;
    store(profile.whitener(Profile::levels), whitener_for(length, gradient));
    store(profile.whitener(Profile::slopes), whitener_for(length - 1, change));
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

  // The inverse of the Cholesky factor of the samples' covariance, row by row.
  template <class Sample>
  [[nodiscard]] EVO_DEVICE std::array<float, 6> whitener_for(int count, Sample sample) const {
    const float share = 1 / static_cast<float>(larger(count, 1));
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

}  // namespace EVO_BUILD
}  // namespace evo::jigsaw
