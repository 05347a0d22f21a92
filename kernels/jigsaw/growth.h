// The crossover: a child grows from one piece. It takes every neighbour on which its parents agree, and when there
// is none left, fills the cell whose best piece is furthest ahead of the second best.
#pragma once

#include "kernels/device/random.h"
#include "kernels/jigsaw/agenda.h"
#include "kernels/jigsaw/canvas.h"
#include "kernels/jigsaw/costs.h"

namespace evo::jigsaw {
inline namespace EVO_BUILD {

// All that the children of one search share.
struct Nursery {
  Layout layout;
  Chance mutation;
  Seams seams{};
  const Pin* pins = nullptr;
  int pin_count = 0;
};

class Growth {
 public:
  using Team = evo::Team<sides * Seams::shortlist>;

  static std::uint32_t scratch_bytes(const Layout& layout) {
    const int pieces = layout.grid.cells();
    return Agenda::scratch_bytes(layout.ring) + 3 * Scratch::bytes_for<std::uint16_t>(layout.ring) +
           3 * Scratch::bytes_for<std::uint16_t>(pieces) + Scratch::bytes_for<std::uint8_t>(pieces + 1);
  }

  EVO_DEVICE Growth(Team team, const Nursery& nursery, Random& random, Scratch scratch)
      : team_(team),
        nursery_(nursery),
        layout_(nursery.layout),
        seams_(nursery.seams),
        turning_(seams_.turning),
        pieces_(layout_.grid.cells()),
        agenda_(team, layout_.ring, scratch),
        canvas_(scratch.take<Pose>(layout_.ring)),
        choice_(scratch.take<Pose>(layout_.ring)),
        stale_(scratch.take<std::uint16_t>(layout_.ring)),
        placed_(scratch.take<std::uint16_t>(pieces_)),
        place_in_mother_(scratch.take<std::uint16_t>(pieces_)),
        leftovers_(scratch.take<std::uint16_t>(pieces_)),
        flags_(scratch.take<std::uint8_t>(pieces_ + 1)),
        key_(random.word()),
        noise_mask_((least_noise << random.below(noise_levels)) - 1),
        first_pose_(random.below(seams_.first_blank)) {
    team.fill(canvas_, layout_.ring, seams_.nothing);
    team.for_each(pieces_ + 1, [&](int piece) {
      flags_[piece] = (piece == pieces_ ? taken : 0) | (nursery.mutation.hit_by(hash(~key_, piece)) ? mutant : 0);
    });
  }

  // Bonds each piece to the neighbours that it has in both parents, however each has turned the pair.
  EVO_DEVICE void learn(const Pose* mother, const Pose* father) {
    mother_ = mother;
    const int first = layout_.stride;
    const int cells = layout_.ring - layout_.stride;
    team_.for_each(cells, [&](int i) {
      const std::uint32_t pose = mother[first + i];
      if (pose != seams_.nothing) place_in_mother_[turning_.piece(pose)] = first + i;
    });
    team_.for_each(cells, [&](int i) {
      const Pose* const in_father = father + first + i;
      if (*in_father == seams_.nothing) return;
      const std::uint32_t piece = turning_.piece(*in_father);
      flags_[piece] |= bonds(mother + place_in_mother_[piece], in_father);
    });
    // A child lies as its mother does, but for a few that try whether the picture fits the grid better turned.
    if (key_ % one_turned_in != 0) first_pose_ = mother[place_in_mother_[turning_.piece(first_pose_)]];
  }

  EVO_DEVICE void grow_into(Pose* child) {
    sow();
    for (inherit(); count_ < pieces_; inherit()) {
      for (int i = 0; i < stale_count_; ++i) judge(stale_[i]);
      stale_count_ = 0;
      place_surest();
    }
    team_.fill(child, layout_.stride, seams_.nothing);
    team_.for_each(layout_.ring, [&](int cell) {
      child[layout_.stride + cell] = canvas_[layout_.wrap(frame_.origin() + cell)];
    });
  }

 private:
  // A piece's flags: a bit for each side on which it is bonded, as it lies in the mother, then these.
  static constexpr std::uint32_t mutant = 1 << sides;
  static constexpr std::uint32_t taken = 2 << sides;

  // The parts of a cell's key.
  static constexpr std::uint32_t doubt_scale = 256;    // when the second best piece is as good as the best
  static constexpr std::uint32_t per_open_side = 32;   // a cell with more neighbours is surer
  static constexpr std::uint32_t lone_lead = 32;       // by which an only candidate is taken to be ahead
  static constexpr std::uint32_t no_candidate = 4096;  // after all the others
  static constexpr std::uint32_t least_noise = 64;
  static constexpr std::uint32_t noise_levels = 4;

  static constexpr std::uint32_t one_turned_in = 16;

  [[nodiscard]] EVO_DEVICE std::uint32_t bonds(const Pose* in_mother, const Pose* in_father) const {
    const std::uint32_t steps = *in_mother - *in_father;
    std::uint32_t found = 0;
    if (steps == 0) {
      EVO_UNROLL
      for (int side = 0; side < sides; ++side) {
        found |= std::uint32_t{in_father[layout_.step(side)] == in_mother[layout_.step(side)]} << side;
      }
      return found;
    }
    for (int side = 0; side < sides; ++side) {
      const std::uint32_t fathers = in_father[layout_.step((side - turning_.quarters(steps)) & 3)];
      found |= std::uint32_t{turning_.turned(fathers, steps) == in_mother[layout_.step(side)]} << side;
    }
    return found;
  }

  // Places the pinned pieces, or else any one.
  EVO_DEVICE void sow() {
    if (nursery_.pin_count == 0) return place(0, first_pose_);
    frame_ = Frame(layout_.grid);
    count_ = nursery_.pin_count;
    team_.for_each(count_, [&](int turn) {
      const Pin pin = nursery_.pins[turn];
      put(pin.row * layout_.stride + pin.column, pin.pose, turn);
    });
  }

  [[nodiscard]] EVO_DEVICE bool is_open(int cell) const {
    return canvas_[cell] == seams_.nothing && frame_.allows(layout_, frame_.spot(layout_, cell));
  }

  [[nodiscard]] EVO_DEVICE bool is_free(std::uint32_t pose) const {
    return (flags_[turning_.piece(pose)] & taken) == 0;
  }

  // For one thread.
  EVO_DEVICE void put(int cell, std::uint32_t pose, int turn) const {
    canvas_[cell] = pose;
    flags_[turning_.piece(pose)] |= taken;
    placed_[turn] = cell;
  }

  EVO_DEVICE void place(int cell, std::uint32_t pose) {
    team_.once([&] { put(cell, pose, count_); });
    frame_.stretch_to(layout_, frame_.spot(layout_, cell));
    ++count_;
  }

  // The pose that the one on `cell` brings with it on that side, or nothing.
  [[nodiscard]] EVO_DEVICE std::uint32_t heir(int cell, int side) const {
    if (mother_ == nullptr) return seams_.nothing;
    const std::uint32_t pose = canvas_[cell];
    const std::uint32_t piece = turning_.piece(pose);
    const Pose* const in_mother = mother_ + place_in_mother_[piece];
    const auto bonded_on = [&](int mothers_side) -> std::uint32_t {
      if ((flags_[piece] >> mothers_side & 1) == 0) return seams_.nothing;
      const std::uint32_t bonded = in_mother[layout_.step(mothers_side)];
      return (flags_[turning_.piece(bonded)] & (mutant | taken)) == 0 ? bonded : seams_.nothing;
    };
    if (turning_.bits == 0) return bonded_on(side);
    const std::uint32_t steps = pose - *in_mother;
    const std::uint32_t bonded = bonded_on((side - turning_.quarters(steps)) & 3);
    return bonded == seams_.nothing ? bonded : turning_.turned(bonded, steps);
  }

  // Looks beside each placed piece in turn, and places its heir or marks the cell stale.
  EVO_DEVICE void inherit() {
    // Where a thread takes all four sides, unrolling them makes each a constant.
    constexpr int rounds = Team::threads < sides ? sides : 1;
    while (next_look_ < count_ * sides) {
      const int first = next_look_ & -rounds;
      EVO_UNROLL
      for (int round = 0; round < rounds; ++round) next_look_ = look_from(first + round);
    }
  }

  // Each thread takes one look. Those are kept that come before the first which an earlier one would have changed,
  // so a warp's child is the same as one thread's. Returns the first look not kept.
  EVO_DEVICE int look_from(int first) {
    const int looks = Team::threads == 1 ? 1 : smaller(Team::threads, count_ * sides - first);
    const auto look = static_cast<std::uint32_t>(first + smaller(team_.thread(), looks - 1));
    const int from = placed_[look / sides];
    const int side = static_cast<int>(look % sides);
    const int cell = layout_.beside(from, side);
    const bool open = is_open(cell);
    if (team_.vote(open) == 0) return first + looks;

    const std::uint32_t pose = open ? heir(from, side) : seams_.nothing;
    const bool proposes = pose != seams_.nothing;
    const bool newly_stale = team_.first_to_claim(open && !proposes && !agenda_.is_stale(cell), cell);
    const bool wins_cell = team_.first_to_claim(proposes, cell);
    const bool wins_both = team_.first_to_claim(wins_cell, turning_.piece(pose));
    const Frame::Spot spot = frame_.spot(layout_, cell);
    const int first_clash = team_.first_in(team_.vote(wins_cell && !wins_both));
    const int first_stretch = team_.first_in(team_.vote(wins_both && !frame_.contains(spot)));
    const int kept = smaller(looks, smaller(first_clash, first_stretch + 1));

    const bool places = wins_both && team_.thread() < kept;
    const bool marks = newly_stale && team_.thread() < kept;
    const std::uint32_t placers = team_.vote(places);
    const std::uint32_t markers = team_.vote(marks);
    team_.barrier();
    if (places) put(cell, pose, count_ + team_.rank_in(placers));
    if (marks) {
      stale_[stale_count_ + team_.rank_in(markers)] = cell;
      agenda_.mark_stale(cell);
    }
    team_.barrier();

    if (first_stretch < kept) {
      frame_.stretch_to(layout_,
                        {team_.from_thread(first_stretch, spot.x), team_.from_thread(first_stretch, spot.y)});
    }
    count_ += count_ones(placers);
    stale_count_ += count_ones(markers);
    return first + kept;
  }

  [[nodiscard]] EVO_DEVICE Hole hole_at(int cell) const {
    return Hole(seams_, [&](int side) { return canvas_[layout_.beside(cell, side)]; });
  }

  // Chooses a piece for the cell from its neighbours' shortlists, and puts the cell on the agenda by its doubt.
  EVO_DEVICE void judge(int cell) const {
    if (!is_open(cell)) return;
    const Hole hole = hole_at(cell);
    Team::PerLane<Pose> candidates;
    const std::uint32_t free = team_.lanes_where([&](int lane) {
      const int side = lane / Seams::shortlist;
      const std::uint32_t neighbour = hole.neighbour(side);
      if (neighbour == seams_.nothing) return false;
      candidates[lane] = seams_.candidate(neighbour, opposite(side), lane % Seams::shortlist);
      return is_free(candidates[lane]);
    });
    const auto [best, second] = team_.two_smallest(free, [&](int lane) { return hole.bid(candidates[lane]); });

    const std::uint32_t seams = hole.neighbours();
    const bool found = best != no_key<std::uint32_t> && !worse_than_blank(best, hole);
    const std::uint32_t cost = best >> 16;
    const std::uint32_t next_cost = second != no_key<std::uint32_t> ? second >> 16 : cost + lone_lead * seams;
    const std::uint32_t doubt = found ? doubt_scale * (cost + seams) / (next_cost + seams) : no_candidate;
    const std::uint32_t key = doubt + per_open_side * (sides - seams) + (hash(key_, cell) & noise_mask_);
    const std::uint32_t choice = found ? best & 0xFFFF : seams_.nothing;
    team_.once([&] {
      choice_[cell] = choice;
      agenda_.set(cell, key);
    });
  }

  [[nodiscard]] EVO_DEVICE bool worse_than_blank(std::uint32_t bid, const Hole& hole) const {
    return seams_.first_blank != seams_.nothing && bid >> 16 > Seams::beside_blank * hole.neighbours();
  }

  // Brings the list of free pieces up to date, in order. It is seldom needed before most are placed.
  EVO_DEVICE void list_leftovers() {
    const bool listed = leftover_count_ != 0;
    const int before = listed ? leftover_count_ : pieces_;
    leftover_count_ = 0;
    for (int first = 0; first < before; first += Team::threads) {
      const int i = first + team_.thread();
      const int piece = i >= before ? pieces_ : listed ? leftovers_[i] : i;
      const bool free = (flags_[piece] & taken) == 0;
      const std::uint32_t frees = team_.vote(free);
      team_.barrier();
      if (free) leftovers_[leftover_count_ + team_.rank_in(frees)] = piece;
      leftover_count_ += count_ones(frees);
    }
    team_.barrier();
  }

  [[nodiscard]] EVO_DEVICE std::uint32_t best_of_all_for(const Hole& hole) {
    list_leftovers();
    const std::uint32_t best = team_.min(leftover_count_ << turning_.bits, [&](int i) {
      const std::uint32_t pose = turning_.pose(leftovers_[turning_.piece(i)]) + turning_.steps(i);
      return pose < seams_.first_blank ? hole.rough_bid(pose) : no_key<std::uint32_t>;
    });
    const std::uint32_t last = turning_.pose(leftovers_[leftover_count_ - 1]);
    if (last < seams_.first_blank) return best & 0xFFFF;
    return best == no_key<std::uint32_t> || worse_than_blank(hole.bid(best & 0xFFFF), hole) ? last : best & 0xFFFF;
  }

  EVO_DEVICE void place_surest() {
    for (;;) {
      const int cell = agenda_.pop(team_);
      if (!is_open(cell)) continue;
      const std::uint32_t choice = choice_[cell];
      if (is_free(choice)) return place(cell, choice);
      if (choice == seams_.nothing) return place(cell, best_of_all_for(hole_at(cell)));
      judge(cell);
    }
  }

  const Team team_;
  const Nursery& nursery_;
  const Layout& layout_;
  const Seams& seams_;
  const Turning turning_;
  const int pieces_;  // with the blanks
  const Pose* mother_ = nullptr;

  const Agenda agenda_;
  Pose* const canvas_;           // by cell
  Pose* const choice_;           // by cell on the agenda
  std::uint16_t* const stale_;   // the cells to judge, each once
  std::uint16_t* const placed_;  // cells, in the order in which they were filled
  std::uint16_t* const place_in_mother_;
  std::uint16_t* const leftovers_;
  std::uint8_t* const flags_;  // by piece; `nothing` is always taken

  const std::uint32_t key_;  // all of the child's chance is a hash of this and an item
  const std::uint32_t noise_mask_;
  std::uint32_t first_pose_;

  Frame frame_;
  int count_ = 0;
  int stale_count_ = 0;
  int leftover_count_ = 0;
  int next_look_ = 0;  // four for each placed piece
};

}  // namespace EVO_BUILD
}  // namespace evo::jigsaw
