// A core's depth-first searches, where the used pieces fit one AVX2 register. They make the same placements in the
// same order as those of backtrackers.h.
//
// The stack holds lists, each with a bit for every candidate that was free and has yet to be tried. So a step
// always places a piece, tests its next list in one vector, and has no branch that depends on the outcome. A step
// is a long chain of loads, so the searches take turns, and the core overlaps them.
#pragma once

#include "kernels/device/team.h"
#include "kernels/eternity/finishers.h"
#include "kernels/eternity/sieve.h"

#ifdef EVO_HAS_SIEVE

namespace evo::eternity {
inline namespace EVO_BUILD {

template <int Lanes>
class VectorBacktrackers {
 public:
  static std::uint32_t scratch_bytes(const Finishing& /*all*/) { return 0; }
  static std::uint32_t memory_bytes(const Finishing& all) { return Lanes * lane_bytes(all); }

  EVO_DEVICE VectorBacktrackers(Team<Lanes> /*team*/, const Finishing& all, Lane* lanes, std::byte* memory,
                                Scratch /*scratch*/)
      : all_(all), lanes_(lanes), memory_(memory) {
    for (int lane = 0; lane < Lanes; ++lane) {
      Frame* const frames = frames_of(lane);
      for (std::uint32_t depth = all.starts.depth; depth <= all.course.pieces; ++depth) {
        const Level& level = all.course.levels[depth];
        frames[depth].carried = level.carried;
        frames[depth].behind = &frames[level.behind].placed.ahead;
        frames[depth].below = &frames[level.below].placed.above;
        frames[depth].heads = all.flat_heads[depth];
      }
    }
  }

  EVO_DEVICE void suspend() const {}

  [[nodiscard]] EVO_DEVICE Placement placed(int lane, int depth) const {
    return frames_of(lane)[depth].placed.placed();
  }

  EVO_DEVICE void start(int lane, Position position, std::uint32_t spent) const {
    Frame* const frames = frames_of(lane);
    for (int line = 0; line < all_.starts.lines; ++line)
      frames[all_.course.pieces + line].placed = {0, position.frontier()[line], position.frontier()[line], 0};
    Frame* const frame = frames + all_.starts.depth;
    frame->used = load(position.used());
    lanes_[lane].top = push(stack_of(lane) + 1, frame, frame->used, spent, all_.course.colours) - stack_of(lane);
  }

  EVO_DEVICE std::uint32_t search(std::uint32_t& steps) const {
    int running[Lanes], count = 0;
    for (int lane = 0; lane < Lanes; ++lane) {
      if (lanes_[lane].top != 0) running[count++] = lane;
    }
    return search_with<Lanes>(running, count, steps);
  }

 private:
  static constexpr int groups_per_entry = 32 / FlatGroup::size;

  // For one depth. Past the last, they hold the frontier that the search started from.
  struct alignas(64) Frame {
    __m256i used;  // before its cell is filled
    FlatCandidate placed;
    std::uint32_t carried;
    const Colour *behind, *below;
    const FlatGroup* const* heads;
  };

  struct Entry {
    std::uint32_t untried;
    std::uint32_t spent;
    const FlatCandidate* list;
    Frame* frame;
  };

  static std::uint32_t frame_count(const Finishing& all) { return all.course.pieces + all.starts.lines + 1; }

  // A list has at most four turns of every piece. The lanes are staggered, or they would share sets of the cache.
  static std::uint32_t lane_bytes(const Finishing& all) {
    constexpr std::uint32_t page = 4096;
    const std::uint32_t entries = all.course.pieces * divide_up(sides * all.course.pieces, 32U) + 2;
    return divide_up<std::uint32_t>(frame_count(all) * sizeof(Frame) + entries * sizeof(Entry), page) * page +
           page / Lanes;
  }

  [[nodiscard]] EVO_DEVICE Frame* frames_of(int lane) const {
    return reinterpret_cast<Frame*>(memory_ + std::size_t{lane_bytes(all_)} * lane);
  }

  // Its first entry is never used.
  [[nodiscard]] EVO_DEVICE Entry* stack_of(int lane) const {
    return reinterpret_cast<Entry*>(frames_of(lane) + frame_count(all_));
  }

  EVO_DEVICE static __m256i load(const void* words) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(words));
  }

  EVO_DEVICE static __m256i set_of(FlatCandidate candidate) {
    alignas(32) static constexpr auto sets = [] {
      std::array<std::array<std::uint32_t, 8>, most_sieved_pieces> all{};
      for (std::uint32_t piece = 0; piece < most_sieved_pieces; ++piece)
        all[FlatCandidate::code_of(piece)][piece / 32] = 1U << piece % 32;
      return all;
    }();
    return load(&sets[candidate.piece]);
  }

  EVO_DEVICE static std::uint32_t free_places(const FlatGroup& group, __m256i used) {
    const __m256i places = load(&group);
    const __m256i is_used = _mm256_sllv_epi32(_mm256_permutevar8x32_epi32(used, places),
                                              _mm256_srli_epi32(places, 3) & _mm256_set1_epi32(31));
    return _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_andnot_si256(is_used, places)));
  }

  // Puts the frame's list in the first vacant entry, and returns the new top.
  EVO_DEVICE static Entry* push(Entry* vacant, Frame* frame, __m256i used, std::uint32_t spent,
                                std::uint32_t colours) {
    const FlatGroup* const head = frame->heads[spent] + (*frame->behind * colours + *frame->below);
    if (head->overflow.distance > 0) [[unlikely]]
      return push_long(vacant, frame, spent, *head);
    const std::uint32_t untried = free_places(*head, used);
    *vacant = {untried, spent, head->places, frame};
    return vacant - (untried == 0);
  }

  // Its end goes in first.
  [[gnu::noinline]] static Entry* push_long(Entry* vacant, Frame* frame, std::uint32_t spent,
                                            const FlatGroup& head) {
    const FlatGroup* const groups = &head + head.overflow.distance;
    for (int group = head.overflow.groups; group > 0;) {
      std::uint32_t untried = 0;
      do {
        untried = untried << FlatGroup::size | free_places(groups[--group], frame->used);
      } while (group % groups_per_entry != 0);
      *vacant = {untried, spent, reinterpret_cast<const FlatCandidate*>(groups + group), frame};
      vacant += untried != 0;
    }
    return vacant - 1;
  }

  struct Move {
    const Frame* frame;  // now reached
    std::uint32_t spent;
  };

  EVO_DEVICE static Move step(Entry*& top, std::uint32_t colours) {
    Frame* const frame = top->frame;
    const FlatCandidate& taken = top->list[lowest_one(top->untried)];
    const std::uint32_t spent = (top->spent + taken.penalty()) & frame[1].carried;
    const std::uint32_t untried = top->untried &= top->untried - 1;
    const __m256i used = frame->used | set_of(taken);
    frame->placed = taken;
    frame[1].used = used;
    top = push(top + (untried != 0), frame + 1, used, spent, colours);
    return {frame + 1, spent};
  }

  template <int Count>
  EVO_DEVICE std::uint32_t search_with(const int* running, int count, std::uint32_t& steps) const {
    if constexpr (Count > 1) {
      if (count < Count) return search_with<Count - 1>(running, count, steps);
    }
    const std::uint32_t colours = all_.course.colours;
    Entry* top[Count];
    const Entry* bottom[Count];
    const Frame* first_counted[Count];
    std::uint32_t allowed = steps;
    for (int i = 0; i < Count; ++i) {
      bottom[i] = stack_of(running[i]);
      top[i] = stack_of(running[i]) + lanes_[running[i]].top;
      first_counted[i] = frames_of(running[i]) + larger<int>(all_.course.pieces - counted_depths + 1, 0);
      allowed = smaller(allowed, all_.cap - lanes_[running[i]].placements);
    }
    std::uint32_t taken = 0;
    for (std::uint32_t limit = allowed; taken < limit; ++taken) {
#pragma GCC unroll 8
      for (int i = 0; i < Count; ++i) {
        const Move move = step(top[i], colours);
        if (move.frame >= first_counted[i] || top[i] == bottom[i]) [[unlikely]] {
          if (note_arrival(running[i], move) || top[i] == bottom[i]) limit = 0;
        }
      }
    }
    steps -= taken;
    std::uint32_t due = 0;
    for (int i = 0; i < Count; ++i) {
      Lane& lane = lanes_[running[i]];
      lane.top = top[i] - bottom[i];
      lane.placements += taken;
      due |= std::uint32_t{lane.top == 0 || lane.placements == all_.cap || lane.completed != 0} << running[i];
    }
    return due;
  }

  [[gnu::noinline]] bool note_arrival(int lane, Move move) const {  // NOLINT(modernize-use-nodiscard)
    return lanes_[lane].arrive(all_.course.pieces - (move.frame - frames_of(lane)), move.spent);
  }

  const Finishing& all_;
  Lane* const lanes_;
  std::byte* const memory_;
};

}  // namespace EVO_BUILD
}  // namespace evo::eternity

#endif
