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

// A job is one side of a block of pieces.
struct MakeProfiles {
  static constexpr int team_width = Profile::block;
  static constexpr float expected_reach = 0.5F;  // how far each side extends its gradient over the seam
  static constexpr float offered_reach = 0.25F;
  static constexpr float luma_floor = 2;  // variances added, so that a flat border is not infinitely sure
  static constexpr float chroma_floor = 0.25F;

  Profiles profiles;
  const Rgb* borders;
  int length_across, length_down;

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t job, Scratch /*scratch*/) const {
    const std::uint32_t block = job / sides;
    const int side = static_cast<int>(job % sides);
    team.for_lanes([&](int lane) {
      const std::size_t piece = smaller(block * Profile::block + lane, profiles.pieces - 1);
      describe(borders + (piece * sides + side) * Borders::depth * profiles.line_length,
               axis_of(side) == 0 ? length_across : length_down, profiles.of_block(block, side).beside(lane));
    });
  }

 private:
  EVO_DEVICE void describe(const Rgb* lines, int length, Profile profile) const {
    const auto edge = [&](int place) { return colour_of(lines[place]); };
    const auto gradient = [&](int place) { return edge(place) - colour_of(lines[profiles.line_length + place]); };
    for (int place = 0; place < length; ++place) {
      profile.set_place(place, edge(place) + gradient(place) * expected_reach,
                        edge(place) + gradient(place) * offered_reach);
    }
    profile.set_whitener(Profile::levels, whitener_for(length, gradient));
    profile.set_whitener(Profile::slopes, whitener_for(length - 1, [&](int place) {
                           return gradient(place + 1) - gradient(place);
                         }));
  }

  // JPEG's conversion, less its offsets, which cancel.
  EVO_DEVICE static Colour colour_of(Rgb pixel) {
    constexpr float to_8_bits = 1.0F / 257;
    const float red = static_cast<float>(pixel.red) * to_8_bits;
    const float green = static_cast<float>(pixel.green) * to_8_bits;
    const float blue = static_cast<float>(pixel.blue) * to_8_bits;
    const float luma = 0.299F * red + 0.587F * green + 0.114F * blue;
    return {luma, 0.564F * (blue - luma), 0.713F * (red - luma)};
  }

  // The inverse of the Cholesky factor of the samples' covariance.
  template <class Sample>
  EVO_DEVICE static Whitener whitener_for(int count, Sample sample) {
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
    const float y_y = inverse_root(with_y.y * share, luma_floor);
    const float cb_on_y = with_y.cb * share * y_y;
    const float cr_on_y = with_y.cr * share * y_y;
    const float cb_cb = inverse_root(with_cb.cb * share - cb_on_y * cb_on_y, chroma_floor);
    const float cr_on_cb = (with_cb.cr * share - cr_on_y * cb_on_y) * cb_cb;
    const float cr_cr = inverse_root(with_cr.cr * share - cr_on_y * cr_on_y - cr_on_cb * cr_on_cb, chroma_floor);
    const float cb_y = -(cb_on_y * y_y) * cb_cb;
    return {y_y, cb_y, cb_cb, -(cr_on_y * y_y + cr_on_cb * cb_y) * cr_cr, -(cr_on_cb * cb_cb) * cr_cr, cr_cr};
  }
};

// Fills a tile of one axis's table with raw costs. The tile's first pieces are taken in turn, and its second
// pieces are the lanes, so a load is either one value for all or a whole line.
struct CompareBorders {
  static constexpr int team_width = Profile::block;

  Profiles profiles;
  Seams seams;
  int axis;
  int length;
  Divisor by_blocks;

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t tile, Scratch /*scratch*/) const {
    const std::uint32_t first_block = by_blocks.quotient(tile);
    const std::uint32_t second_block = by_blocks.remainder(tile);
    const Profile seconds = profiles.of_block(second_block, opposite(axis));
    const int rows = smaller<int>(team_width, static_cast<int>(seams.nothing - first_block * team_width));
    for (int row = 0; row < rows; ++row) {
      const Profile profile = profiles.of_block(first_block, axis).beside(row);
      auto forward =
          misfit(team, [&](int /*lane*/) { return profile; }, [&](int lane) { return seconds.beside(lane); });
      auto backward =
          misfit(team, [&](int lane) { return seconds.beside(lane); }, [&](int /*lane*/) { return profile; });
      const std::uint32_t first = first_block * team_width + row;
      std::uint16_t* const costs = seams.costs + seams.index(axis, first, second_block * team_width);
      team.on_lanes([&](int lane) {
        const std::uint32_t second = second_block * team_width + lane;
        if (second >= seams.nothing) return;
        costs[lane] = second == first ? RawCost::none : RawCost::pack(forward[lane] + backward[lane]);
      });
    }
  }

 private:
  using Floats = Team<team_width>::PerLane<float>;

  // For each lane, how much the guest's border surprises the host.
  template <class Host, class Guest>
  [[nodiscard]] EVO_DEVICE Floats misfit(Team<team_width> team, Host host, Guest guest) const {
    Floats total, y, cb, cr;
    const auto error_at = [&](int lane, int place) {
      const Colour error = guest(lane).offered(place) - host(lane).expected(place);
      y[lane] = error.y;
      cb[lane] = error.cb;
      cr[lane] = error.cr;
      return error;
    };
    team.on_lanes(
        [&](int lane) { total[lane] = host(lane).whitener(Profile::levels).surprise(error_at(lane, 0)); });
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
};

}  // namespace EVO_BUILD
}  // namespace evo::jigsaw
