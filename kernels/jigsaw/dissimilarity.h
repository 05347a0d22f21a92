// How unlike two borders are: each side predicts the other's colours, and counts its surprise in units of its own
// roughness. docs/jigsaw-method.md has the formula. The plain rules repeat these operations in the same order.
#pragma once

#include <array>
#include <cmath>

#include "kernels/device/lanes.h"
#include "kernels/device/team.h"
#include "kernels/jigsaw/profiles.h"
#include "kernels/jigsaw/seams.h"

// Working out a seam is long and rare. On the CPU a call keeps it out of the hot loops. On a GPU a call would need
// a stack, so there it is inlined, and the loops round it are not unrolled.
#ifdef __CUDACC__
#define EVO_SELDOM EVO_DEVICE
#define EVO_KEEP_LOOP _Pragma("unroll 1")
#else
#define EVO_SELDOM [[gnu::noinline, gnu::flatten]] inline
#define EVO_KEEP_LOOP
#endif

namespace evo::jigsaw {
inline namespace EVO_BUILD {

using Warp = Team<Profile::block>;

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

// How a word is read: one float for all its lanes, or each the next.
enum class Read : std::uint8_t { same, each };

template <Read How>
EVO_DEVICE Reals word_at(const float& first) {
  return How == Read::each ? load_reals(&first) : first - Reals{};
}

// A colour in each lane.
struct Colours {
  Reals y, cb, cr;

  template <Read How>
  EVO_DEVICE static Colours at(Floats floats) {
    return {word_at<How>(floats[0]), word_at<How>(floats[1]), word_at<How>(floats[2])};
  }

  EVO_DEVICE Colours operator-(const Colours& other) const { return {y - other.y, cb - other.cb, cr - other.cr}; }
};

// A lower triangular matrix that turns a difference of colours into three of unit variance.
struct Whitener {
  Reals y_y, cb_y, cb_cb, cr_y, cr_cb, cr_cr;

  template <Read How>
  EVO_DEVICE static Whitener at(Floats floats) {
    const auto entry = [&](int index) { return word_at<How>(floats[index]); };
    return {entry(0), entry(1), entry(2), entry(3), entry(4), entry(5)};
  }

  // The L1 length of the whitened difference.
  [[nodiscard]] EVO_DEVICE Reals surprise(const Colours& d) const {
    return magnitude(y_y * d.y) + magnitude(cb_y * d.y + cb_cb * d.cb) +
           magnitude(cr_y * d.y + cr_cb * d.cb + cr_cr * d.cr);
  }
};

// From the first lane of one of a thread's words to that of its next.
inline constexpr int word_step = Warp::threads * lane_count<Reals>;

// How much a guest's border surprises its host. One of the two is the same in all lanes; it is taken with those
// that follow it in its block, `Count` in all, which share the loads of the other.
template <int Count, Read Host, Read Guest>
EVO_DEVICE std::array<Reals, Count> misfits(int length, Profile hosts, Profile guests) {
  const auto host = [&](int i) { return hosts.beside(Host == Read::same ? i : 0); };
  const auto guest = [&](int i) { return guests.beside(Guest == Read::same ? i : 0); };
  const auto error_at = [&](int i, std::ptrdiff_t place) {
    return Colours::at<Guest>(guest(i).offered(place)) - Colours::at<Host>(host(i).expected(place));
  };
  std::array<Whitener, Count> levels, slopes;
  std::array<Colours, Count> before;
  std::array<Reals, Count> totals;
  EVO_UNROLL
  for (int i = 0; i < Count; ++i) {
    levels[i] = Whitener::at<Host>(host(i).whitener(Profile::levels));
    slopes[i] = Whitener::at<Host>(host(i).whitener(Profile::slopes));
    before[i] = error_at(i, 0);
    totals[i] = levels[i].surprise(before[i]);
  }
  for (std::ptrdiff_t place = 1; place < length; ++place) {
    EVO_UNROLL
    for (int i = 0; i < Count; ++i) {
      const Colours error = error_at(i, place);
      totals[i] += levels[i].surprise(error) + slopes[i].surprise(error - before[i]);
      before[i] = error;
    }
  }
  return totals;
}

// Each place adds one, since flat borders match perfectly by chance, and no other seam could rival that. It is
// added last, so that a seam has the same bits from either side.
template <class Real>
EVO_DEVICE Real dissimilarity(Real forward, Real backward, int length) {
  return forward + backward + static_cast<float>(length);
}

// The dissimilarities of `Count` sides in a row to each of a block's, a lane to each.
template <int Count>
EVO_DEVICE auto dissimilarities(Warp team, int length, Profile some, Profile block) {
  std::array<Warp::PerLane<float>, Count> unlike;
  for (int lane = team.thread(); lane < Warp::width; lane += word_step) {
    const auto forward = misfits<Count, Read::same, Read::each>(length, some, block.beside(lane));
    const auto backward = misfits<Count, Read::each, Read::same>(length, block.beside(lane), some);
    EVO_UNROLL
    for (int i = 0; i < Count; ++i) store_reals(&unlike[i][lane], dissimilarity(forward[i], backward[i], length));
  }
  return unlike;
}

// The papers' measure, as a root mean square so that any length of seam fits the table.
EVO_DEVICE auto distances(Warp team, int length, Profile one, Profile block) {
  constexpr float units_per_level = 32;
  Warp::PerLane<float> total;
  for (int lane = team.thread(); lane < Warp::width; lane += word_step) {
    Reals squares{};
    for (int place = 0; place < length; ++place) {
      const Colours error =
          Colours::at<Read::each>(block.beside(lane).offered(place)) - Colours::at<Read::same>(one.offered(place));
      squares += error.y * error.y + error.cb * error.cb + error.cr * error.cr;
    }
    store_reals(&total[lane], squares);
  }
  team.on_lanes(
      [&](int lane) { total[lane] = units_per_level * sqrtf(total[lane] / static_cast<float>(length)); });
  return total;
}

// A contiguous pair's misfit, with a lane to each place. The terms are added in order, as misfits() adds them.
EVO_DEVICE float misfit(Warp team, int length, Profile host, Profile guest) {
  const auto error_at = [&](int place) {
    return Colours::at<Read::each>(guest.offered(place)) - Colours::at<Read::each>(host.expected(place));
  };
  const auto in_word = lanes_of<Lanes32>([](int index) { return index; });
  const Whitener levels = Whitener::at<Read::same>(host.whitener(Profile::levels));
  const Whitener slopes = Whitener::at<Read::same>(host.whitener(Profile::slopes));
  float total = 0;
  EVO_KEEP_LOOP
  for (int first = 0; first < length; first += Warp::width) {
    Warp::PerLane<float> terms;
    for (int lane = team.thread(); lane < Warp::width; lane += word_step) {
      const auto places = in_word + (first + lane);
      const Colours error = error_at(first + lane);
      const Reals slope = slopes.surprise(error - error_at(first + lane - 1));
      const Reals term = levels.surprise(error) + (places > 0 ? slope : Reals{});
      store_reals(&terms[lane], places < length ? term : Reals{});
    }
    EVO_UNROLL
    for (int lane = 0; lane < Warp::width; ++lane) total += team.from_thread(lane, terms[lane]);
  }
  return total;
}

// A whole team's work on one pair.
EVO_DEVICE std::uint32_t raw_cost(Warp team, const Profiles& profiles, std::uint32_t pose, int side,
                                  std::uint32_t other) {
  const int length = profiles.perimeter.length(side);
  const Profile mine = profiles.contiguous(pose, side);
  const Profile theirs = profiles.contiguous(other, opposite(side));
  return RawCost::pack(
      dissimilarity(misfit(team, length, mine, theirs), misfit(team, length, theirs, mine), length));
}

// The same for a thread on its own, which on the CPU is a team.
EVO_DEVICE std::uint32_t raw_cost_alone(const Profiles& profiles, std::uint32_t pose, int side,
                                        std::uint32_t other) {
#ifdef __CUDACC__
  const int length = profiles.perimeter.length(side);
  const Profile mine = profiles.contiguous(pose, side);
  const Profile theirs = profiles.contiguous(other, opposite(side));
  const auto alone = [&](Profile host, Profile guest) {
    return misfits<1, Read::same, Read::same>(length, host, guest)[0];
  };
  return RawCost::pack(dissimilarity(alone(mine, theirs), alone(theirs, mine), length));
#else
  return raw_cost(Warp(), profiles, pose, side, other);
#endif
}

// A learned cost, less that of the best other pose, averaged over the seam's two sides.
EVO_DEVICE std::uint32_t less_rivals(const Seams& seams, int raw, std::ptrdiff_t pose, int side,
                                     std::ptrdiff_t other) {
  const auto excess = [&](const std::uint16_t* best_two) { return raw - best_two[raw == best_two[0] ? 1 : 0]; };
  const int excesses = excess(seams.rival_costs + (pose * sides + side) * 2) +
                       excess(seams.rival_costs + (other * sides + opposite(side)) * 2);
  return smaller<int>(larger<int>(Seams::even + (excesses * LearnedCost::eighths >> 4), 0), Seams::worst);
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
