// The crossover: a child grows from one piece. It takes every neighbour on which its parents agree, and when there
// is none left, fills the cell whose best piece is furthest ahead of the second best.
#pragma once

#include "kernels/device/random.h"
#include "kernels/jigsaw/agenda.h"
#include "kernels/jigsaw/canvas.h"
#include "kernels/jigsaw/seams.h"

namespace evo::jigsaw {
inline namespace EVO_BUILD {

class Growth {
 public:
  using Team = evo::Team<sides * Seams::shortlist>;

  static std::uint32_t scratch_bytes(const Layout& layout) {
    const int pieces = layout.grid.pieces();
    return Agenda::scratch_bytes(layout.ring) + 3 * Scratch::bytes_for<std::uint16_t>(layout.ring) +
           2 * Scratch::bytes_for<std::uint16_t>(pieces) + Scratch::bytes_for<std::uint8_t>(pieces + 1);
  }

  EVO_DEVICE Growth(Team team, const Layout& layout, const Seams& seams, Chance mutation, Random& random,
                    Scratch scratch)
      : team_(team),
        layout_(layout),
        seams_(seams),
        pieces_(layout.grid.pieces()),
        agenda_(team, layout.ring, scratch),
        canvas_(scratch.take<Piece>(layout.ring)),
        choice_(scratch.take<Piece>(layout.ring)),
        stale_(scratch.take<std::uint16_t>(layout.ring)),
        placed_(scratch.take<std::uint16_t>(pieces_)),
        place_in_mother_(scratch.take<std::uint16_t>(pieces_)),
        flags_(scratch.take<std::uint8_t>(pieces_ + 1)),
        key_(random.word()),
        noise_mask_((least_noise << random.below(noise_levels)) - 1),
        first_piece_(random.below(pieces_)) {
    team.fill(canvas_, layout.ring, seams.nothing);
    team.for_each(pieces_ + 1, [&](int piece) {
      flags_[piece] = (piece == pieces_ ? taken : 0) | (mutation.hit_by(hash(~key_, piece)) ? mutant : 0);
    });
  }

  // Bonds each piece to the neighbours that it has in both parents.
  EVO_DEVICE void learn(const Piece* mother, const Piece* father) {
    mother_ = mother;
    const int first = layout_.stride;
    const int cells = layout_.ring - layout_.stride;
    team_.for_each(cells, [&](int i) {
      const std::uint32_t piece = mother[first + i];
      if (piece != seams_.nothing) place_in_mother_[piece] = first + i;
    });
    team_.for_each(cells, [&](int i) {
      const Piece* const in_father = father + first + i;
      const std::uint32_t piece = *in_father;
      if (piece == seams_.nothing) return;
      const Piece* const in_mother = mother + place_in_mother_[piece];
      std::uint32_t flags = flags_[piece];
      EVO_UNROLL
      for (int side = 0; side < sides; ++side) {
        flags |= std::uint32_t{in_father[layout_.step(side)] == in_mother[layout_.step(side)]} << side;
      }
      flags_[piece] = flags;
    });
  }

  EVO_DEVICE void grow_into(Piece* child) {
    place(0, first_piece_);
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
  // A piece's flags: a bit for each side on which it is bonded, then these.
  static constexpr std::uint32_t mutant = 1 << sides;
  static constexpr std::uint32_t taken = 2 << sides;

  // The parts of a cell's key.
  static constexpr std::uint32_t doubt_scale = 256;    // when the second best piece is as good as the best
  static constexpr std::uint32_t per_open_side = 32;   // a cell with more neighbours is surer
  static constexpr std::uint32_t lone_lead = 32;       // by which an only candidate is taken to be ahead
  static constexpr std::uint32_t no_candidate = 4096;  // after all the others
  static constexpr std::uint32_t least_noise = 64;
  static constexpr std::uint32_t noise_levels = 4;

  [[nodiscard]] EVO_DEVICE bool is_open(int cell) const {
    return canvas_[cell] == seams_.nothing && frame_.allows(layout_, frame_.spot(layout_, cell));
  }

  [[nodiscard]] EVO_DEVICE bool is_free(std::uint32_t piece) const { return (flags_[piece] & taken) == 0; }

  // For one thread.
  EVO_DEVICE void put(int cell, std::uint32_t piece, int turn) const {
    canvas_[cell] = piece;
    flags_[piece] |= taken;
    placed_[turn] = cell;
  }

  EVO_DEVICE void place(int cell, std::uint32_t piece) {
    team_.once([&] { put(cell, piece, count_); });
    frame_.stretch_to(layout_, frame_.spot(layout_, cell));
    ++count_;
  }

  // The piece that the one on `cell` brings with it on that side, or nothing.
  [[nodiscard]] EVO_DEVICE std::uint32_t heir(int cell, int side) const {
    const std::uint32_t piece = canvas_[cell];
    if ((flags_[piece] >> side & 1) == 0) return seams_.nothing;
    const std::uint32_t bonded = mother_[place_in_mother_[piece] + layout_.step(side)];
    return (flags_[bonded] & (mutant | taken)) == 0 ? bonded : seams_.nothing;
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

    const std::uint32_t piece = open ? heir(from, side) : seams_.nothing;
    const bool proposes = piece != seams_.nothing;
    const bool newly_stale = team_.first_to_claim(open && !proposes && !agenda_.is_stale(cell), cell);
    const bool wins_cell = team_.first_to_claim(proposes, cell);
    const bool wins_both = team_.first_to_claim(wins_cell, piece);
    const Frame::Spot spot = frame_.spot(layout_, cell);
    const int first_clash = team_.first_in(team_.vote(wins_cell && !wins_both));
    const int first_stretch = team_.first_in(team_.vote(wins_both && !frame_.contains(spot)));
    const int kept = smaller(looks, smaller(first_clash, first_stretch + 1));

    const bool places = wins_both && team_.thread() < kept;
    const bool marks = newly_stale && team_.thread() < kept;
    const std::uint32_t placers = team_.vote(places);
    const std::uint32_t markers = team_.vote(marks);
    team_.barrier();
    if (places) put(cell, piece, count_ + team_.rank_in(placers));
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
    Team::PerLane<Piece> candidates;
    const std::uint32_t free = team_.lanes_where([&](int lane) {
      const int side = lane / Seams::shortlist;
      const std::uint32_t neighbour = hole.neighbour(side);
      if (neighbour == seams_.nothing) return false;
      candidates[lane] = seams_.candidate(neighbour, opposite(side), lane % Seams::shortlist);
      return is_free(candidates[lane]);
    });
    const auto [best, second] = team_.two_smallest(free, [&](int lane) { return hole.bid(candidates[lane]); });

    const std::uint32_t seams = hole.neighbours();
    const bool found = best != no_key<std::uint32_t>;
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

  [[nodiscard]] EVO_DEVICE std::uint32_t best_of_all_for(const Hole& hole) const {
    return team_.min(pieces_, [&](int piece) {
      return is_free(piece) ? hole.bid(piece) : no_key<std::uint32_t>;
    }) & 0xFFFF;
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
  const Layout& layout_;
  const Seams& seams_;
  const int pieces_;
  const Piece* mother_ = nullptr;

  const Agenda agenda_;
  Piece* const canvas_;          // by cell
  Piece* const choice_;          // by cell on the agenda
  std::uint16_t* const stale_;   // the cells to judge, each once
  std::uint16_t* const placed_;  // cells, in the order in which they were filled
  std::uint16_t* const place_in_mother_;
  std::uint8_t* const flags_;  // by piece; `nothing` is always taken

  const std::uint32_t key_;  // all of the child's chance is a hash of this and an item
  const std::uint32_t noise_mask_;
  const std::uint32_t first_piece_;

  Frame frame_;
  int count_ = 0;
  int stale_count_ = 0;
  int next_look_ = 0;  // four for each placed piece
};

}  // namespace EVO_BUILD
}  // namespace evo::jigsaw
