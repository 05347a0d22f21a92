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
struct CrossoverParams {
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
           2 * Scratch::bytes_for<std::uint16_t>(pieces) + Scratch::bytes_for<Bonds>(pieces) +
           Scratch::bytes_for<State>(pieces + 1);
  }

  EVO_DEVICE Growth(Team team, const CrossoverParams& params, Random& random, Scratch scratch)
      : team_(team),
        params_(params),
        layout_(params.layout),
        seams_(params.seams),
        turning_(seams_.turning),
        nothing_(seams_.nothing),
        pieces_(layout_.grid.cells()),
        agenda_(team, layout_.ring, scratch),
        canvas_(scratch.take<Pose>(layout_.ring)),
        choice_(scratch.take<Pose>(layout_.ring)),
        stale_(scratch.take<std::uint16_t>(layout_.ring)),
        placed_(scratch.take<std::uint16_t>(pieces_)),
        leftovers_(scratch.take<std::uint16_t>(pieces_)),
        bonds_(scratch.take<Bonds>(pieces_)),
        states_(scratch.take<State>(pieces_ + 1)),
        key_(random.word()),
        noise_mask_((least_noise << random.below(noise_levels)) - 1),
        first_pose_(random.below(seams_.first_blank)) {
    team.fill(canvas_, layout_.ring, nothing_);
    team.for_each(pieces_, [&](int piece) {
      states_[piece] = params.mutation.hit_by(hash(~key_, piece)) ? State::mutant : State::free;
    });
    team.once([&] { states_[pieces_] = State::taken; });
  }

  // Bonds each piece to the neighbours that it has in both parents, however each has turned the pair.
  EVO_DEVICE void learn(const Pose* mother, const Pose* father) {
    if (mother == nullptr) return team_.fill(bonds_, pieces_, {{nothing_, nothing_, nothing_, nothing_}});
    for_pieces(mother, [&](Bonds& bonds, Bonds hers) { bonds = hers; });
    for_pieces(father, [&](Bonds& bonds, Bonds his) {
      const Bonds hers = bonds;
      EVO_UNROLL
      for (int side = 0; side < sides; ++side)
        his.on[side] = his.on[side] == hers.on[side] ? his.on[side] : nothing_;
      bonds = his;
    });
    // A child lies as its mother does, but for a few that try whether the picture fits the grid better turned.
    if (turning_.bits == 0 || key_ % one_turned_in == 0) return;
    const auto is_first = [&](int gene) { return seams_.same_piece(mother[gene], first_pose_); };
    first_pose_ = mother[team_.first(layout_.genes(), is_first)];
  }

  EVO_DEVICE void grow_into(Pose* child) {
    sow();
    for (;;) {
      inherit();
      if (count_ == pieces_) break;
      for (int i = 0; i < stale_count_; ++i) judge(stale_[i]);
      stale_count_ = 0;
      place_surest();
    }
    const int origin = frame_.origin();
    Pose* const cells = child + layout_.stride;
    team_.fill(child, layout_.stride, nothing_);
    team_.for_each(layout_.ring - origin, [&](int cell) { cells[cell] = pose_on(origin + cell); });
    team_.for_each(origin, [&](int cell) { cells[layout_.ring - origin + cell] = pose_on(cell); });
  }

 private:
  enum class State : std::uint8_t { free, mutant, taken };  // a mutant is free, but no piece's heir

  // A piece's neighbours, all turned so that it lies unturned.
  struct alignas(8) Bonds {
    Pose on[sides];
  };

  static constexpr Pose wall = 0xFFFF;  // on the canvas, where a piece would stretch the frame past the grid

  // The parts of a cell's key.
  static constexpr std::uint32_t doubt_scale = 256;    // when the second best piece is as good as the best
  static constexpr std::uint32_t per_open_side = 32;   // a cell with more neighbours is surer
  static constexpr std::uint32_t lone_lead = 32;       // by which an only candidate is taken to be ahead
  static constexpr std::uint32_t no_candidate = 4096;  // after all the others
  static constexpr std::uint32_t least_noise = 64;
  static constexpr std::uint32_t noise_levels = 4;

  static constexpr std::uint32_t one_turned_in = 16;

  // Calls `call` with each piece's bonds, and its neighbours in a parent.
  template <class Call>
  EVO_DEVICE void for_pieces(const Pose* parent, Call call) const {
    // Most puzzles have no turns, and a copy of the loop that knows it.
    const auto each = [&](Turning turning) {
      team_.for_each(layout_.ring - layout_.stride, [&](int cell) {
        const Pose* const at = parent + layout_.stride + cell;
        const std::uint32_t pose = *at;
        if (pose == nothing_) return;
        Bonds neighbours;
        EVO_UNROLL
        for (int side = 0; side < sides; ++side) {
          neighbours.on[side] =
              turning.turned(at[layout_.step(turning.side_of(pose, side))], turning.undoing(pose));
        }
        call(bonds_[turning.piece(pose)], neighbours);
      });
    };
    turning_.bits == 0 ? each(Turning{}) : each(turning_);
  }

  // Places the pinned pieces, or else any one.
  EVO_DEVICE void sow() {
    if (params_.pin_count != 0) frame_ = Frame(layout_.grid);
    count_ = larger(params_.pin_count, 1);
    team_.for_each(count_, [&](int turn) {
      const Pin pin = params_.pin_count != 0 ? params_.pins[turn] : Pin{0, 0, first_pose_};
      put(pin.row * layout_.stride + pin.column, pin.pose, turn);
    });
    EVO_KEEP_LOOP
    for (int axis = 0; axis < 2; ++axis) build_walls(axis);
  }

  [[nodiscard]] EVO_DEVICE bool is_open(int cell) const { return canvas_[cell] == nothing_; }
  [[nodiscard]] EVO_DEVICE Pose pose_on(int cell) const { return smaller(canvas_[cell], nothing_); }
  [[nodiscard]] EVO_DEVICE State state_of(std::uint32_t pose) const { return states_[turning_.piece(pose)]; }
  [[nodiscard]] EVO_DEVICE bool is_free(std::uint32_t pose) const { return state_of(pose) != State::taken; }

  // For one thread.
  EVO_DEVICE void put(int cell, std::uint32_t pose, int turn) const {
    canvas_[cell] = pose;
    states_[turning_.piece(pose)] = State::taken;
    placed_[turn] = cell;
  }

  EVO_DEVICE void stretch(int side) {
    frame_.stretch(layout_, side);
    build_walls(axis_of(side));
  }

  // On the ring, one column is both east and west of a frame that spans the grid, and one row north and south.
  // That row's wall is only as long as the frame, since the cells past its ends may yet belong to other rows.
  EVO_DEVICE void build_walls(int grown_axis) {
    const Grid grid = layout_.grid, size = frame_.size();
    nearly_spans_ = size.columns + 1 == grid.columns || size.rows + 1 == grid.rows;
    const auto build = [&](int column, int step, int count) {
      const int first = layout_.beside(frame_.origin(), north) + column;
      team_.for_each(count, [&](int i) { canvas_[layout_.wrap(first + i * step)] = wall; });
    };
    if (size.columns == grid.columns && grown_axis == 0) build(grid.columns, layout_.stride, grid.rows + 1);
    if (size.rows == grid.rows) grown_axis == 0 ? build(0, size.columns - 1, 2) : build(0, 1, size.columns);
  }

  // The pose that this one brings with it on that side, or nothing.
  [[nodiscard]] EVO_DEVICE std::uint32_t heir(std::uint32_t pose, int side) const {
    if (turning_.bits == 0) return bonds_[pose].on[side];
    return turning_.turned(bonds_[turning_.piece(pose)].on[turning_.own_side(pose, side)], pose);
  }

  // Looks beside each placed piece in turn, and places its heir or marks the cell stale.
  EVO_DEVICE void inherit() {
    while (next_turn_ < count_) {
      // Spare threads repeat the last piece's looks, to no effect.
      const int turns = Team::threads == 1 ? 1 : smaller(Team::threads / sides, count_ - next_turn_);
      const int from = placed_[next_turn_ + smaller(team_.thread() / sides, turns - 1)];
      const std::uint32_t pose = canvas_[from];
      if constexpr (Team::threads == 1) {
        EVO_UNROLL
        for (int side = 0; side < sides; ++side) look(from, pose, side);
        ++next_turn_;
      } else {
        next_turn_ += smaller(turns, look(from, pose, team_.thread() % sides) / sides);
      }
    }
  }

  // Each thread takes one look. Those are kept that come before the first which an earlier one would have changed,
  // so a warp's child is the same as one thread's. Returns how many; to take a look again does no harm.
  EVO_DEVICE int look(int from, std::uint32_t neighbour, int side) {
    const int cell = layout_.beside(from, side);
    const bool open = is_open(cell);
    if (team_.vote(open) == 0) return Team::threads;

    const std::uint32_t pose = heir(neighbour, side);
    const bool proposes = open & (state_of(pose) == State::free);
    const std::uint32_t at_cell = team_.peers(cell);
    const std::uint32_t rivals = at_cell & team_.vote(proposes);
    const bool wins = proposes & leads(rivals);
    const bool marks = open & (rivals == 0) & leads(at_cell) & !agenda_.is_stale(cell);
    const bool clashes = wins & !team_.first_to_claim(wins, turning_.piece(pose));
    const bool stretches = wins & !frame_.contains(frame_.spot(layout_, cell));
    int kept = team_.first_in(team_.vote(clashes));
    if (nearly_spans_) kept = smaller(kept, team_.first_in(team_.vote(stretches)) + 1);

    const bool places = wins & (team_.thread() < kept);
    const std::uint32_t placers = team_.vote(places);
    const std::uint32_t markers = team_.vote(marks);
    team_.barrier();
    if (places) put(cell, pose, count_ + team_.rank_in(placers));
    if (marks) mark_stale(cell, stale_count_ + team_.rank_in(markers));
    team_.barrier();
    count_ += count_ones(placers);
    stale_count_ += count_ones(markers);

    for (std::uint32_t stretchers = placers & team_.vote(stretches); stretchers != 0;) {
      const int towards = team_.from_thread(lowest_one(stretchers), side);
      stretch(towards);
      stretchers &= team_.vote(side != towards);
    }
    return kept;
  }

  // Whether no earlier thread is in the vote.
  [[nodiscard]] EVO_DEVICE bool leads(std::uint32_t votes) const {
    return (votes & ((1U << team_.thread()) - 1)) == 0;
  }

  // For one thread.
  EVO_DEVICE void mark_stale(int cell, int place) const {
    stale_[place] = cell;
    agenda_.mark_stale(cell);
  }

  // A warp's threads take the sides in order, a shortlist to each.
  [[nodiscard]] EVO_DEVICE Hole hole_at(int cell) const {
    const auto neighbour_on = [&](int side) -> std::uint32_t { return pose_on(layout_.beside(cell, side)); };
    if constexpr (Team::threads == 1) return Hole(seams_, neighbour_on);
    const std::uint32_t own = neighbour_on(team_.thread() / Seams::shortlist);
    return Hole(seams_, [&](int side) { return team_.from_thread(side * Seams::shortlist, own); });
  }

  // Chooses a piece for the cell from its neighbours' shortlists, and puts the cell on the agenda by its doubt.
  EVO_DEVICE void judge(int cell) const {
    if (!is_open(cell)) return;
    const Hole hole = hole_at(cell);
    Team::PerLane<Pose> candidates, listed_costs;
    const std::uint32_t free = team_.lanes_where([&](int lane) {
      const int side = lane / Seams::shortlist;
      const std::uint32_t neighbour = hole.neighbour(side);
      if (neighbour == nothing_) return false;
      const Pose* const listed = seams_.shortlist_of(neighbour, opposite(side)) + lane % Seams::shortlist;
      candidates[lane] = listed[0];
      listed_costs[lane] = listed[Seams::shortlist];
      return is_free(listed[0]);
    });
    // A warp bids as one, and its idle threads bid nothing.
    const auto [best, second] = team_.two_smallest(Team::threads == 1 ? free : ~0U, [&](int lane) {
      const bool bids = Team::threads == 1 || (free >> lane & 1) != 0;
      const std::uint32_t bid = hole.bid(team_, bids ? candidates[lane] : nothing_, lane / Seams::shortlist,
                                         bids ? listed_costs[lane] : 0);
      return bids ? bid : no_key<std::uint32_t>;
    });

    const std::uint32_t seams = hole.neighbours();
    const bool found = best != no_key<std::uint32_t> && !worse_than_blank(best, hole);
    const std::uint32_t cost = best >> 16;
    const std::uint32_t next_cost = second != no_key<std::uint32_t> ? second >> 16 : cost + lone_lead * seams;
    const std::uint32_t doubt = found ? doubt_scale * (cost + seams) / (next_cost + seams) : no_candidate;
    const std::uint32_t key = doubt + per_open_side * (sides - seams) + (hash(key_, cell) & noise_mask_);
    const std::uint32_t choice = found ? best & 0xFFFF : nothing_;
    team_.once([&] {
      choice_[cell] = choice;
      agenda_.set(cell, key);
    });
  }

  [[nodiscard]] EVO_DEVICE bool worse_than_blank(std::uint32_t bid, const Hole& hole) const {
    return seams_.first_blank != nothing_ && bid >> 16 > Seams::beside_blank * hole.neighbours();
  }

  // Brings the list of free pieces up to date, in order. It is seldom needed before most are placed.
  EVO_DEVICE void list_leftovers() {
    const bool listed = leftover_count_ != 0;
    const int before = listed ? leftover_count_ : pieces_;
    leftover_count_ = 0;
    for (int first = 0; first < before; first += Team::threads) {
      const int i = first + team_.thread();
      const int piece = i >= before ? pieces_ : listed ? leftovers_[i] : i;
      const bool free = states_[piece] != State::taken;
      const std::uint32_t frees = team_.vote(free);
      team_.barrier();
      if (free) leftovers_[leftover_count_ + team_.rank_in(frees)] = piece;
      leftover_count_ += count_ones(frees);
    }
    team_.barrier();
  }

  [[nodiscard]] EVO_DEVICE std::uint32_t best_of_all_for(const Hole& hole) {
    // Where many pieces are alike, their shortlists are soon used up, but the first that is free cannot be
    // bettered.
    if (!seams_.dense() && seams_.first_blank == nothing_) {
      while (states_[first_free_] == State::taken) ++first_free_;
      if (const std::uint32_t bid = hole.rough_bid(turning_.pose(first_free_)); bid >> 16 == 0) return bid;
    }
    list_leftovers();
    const std::uint32_t best = team_.min(leftover_count_ << turning_.bits, [&](int i) {
      const std::uint32_t pose = turning_.pose(leftovers_[turning_.piece(i)]) + turning_.way(i);
      return pose < seams_.first_blank ? hole.rough_bid(pose) : no_key<std::uint32_t>;
    });
    const std::uint32_t last = turning_.pose(leftovers_[leftover_count_ - 1]);
    if (last < seams_.first_blank) return best & 0xFFFF;
    const bool fits = best != no_key<std::uint32_t> && !worse_than_blank(hole.bid(team_, best & 0xFFFF), hole);
    return fits ? best & 0xFFFF : last;
  }

  // If another cell has taken the surest one's choice, it only marks that one stale.
  EVO_DEVICE void place_surest() {
    int cell = 0;
    do {
      cell = agenda_.pop(team_);
    } while (!is_open(cell));
    std::uint32_t pose = choice_[cell];
    if (pose == nothing_) {
      pose = best_of_all_for(hole_at(cell));
    } else if (!is_free(pose)) {
      team_.once([&] { mark_stale(cell, 0); });
      stale_count_ = 1;
      return;
    }
    team_.once([&] { put(cell, pose, count_); });
    ++count_;
    if (const Frame::Spot spot = frame_.spot(layout_, cell); !frame_.contains(spot)) stretch(frame_.side_of(spot));
  }

  const Team team_;
  const CrossoverParams& params_;
  const Layout layout_;
  const Seams& seams_;
  const Turning turning_;
  const Pose nothing_;
  const int pieces_;  // with the blanks

  const Agenda agenda_;
  Pose* const canvas_;           // by cell
  Pose* const choice_;           // by cell on the agenda
  std::uint16_t* const stale_;   // the cells to judge, each once
  std::uint16_t* const placed_;  // cells, in the order in which they were filled
  std::uint16_t* const leftovers_;
  Bonds* const bonds_;   // by piece
  State* const states_;  // by piece; `nothing` is always taken

  const std::uint32_t key_;  // all of the child's chance is a hash of this and an item
  const std::uint32_t noise_mask_;
  std::uint32_t first_pose_;

  Frame frame_;
  bool nearly_spans_ = false;  // so that one stretch may rule out another
  int count_ = 0;
  int stale_count_ = 0;
  int leftover_count_ = 0;
  int first_free_ = 0;  // no earlier piece is
  int next_turn_ = 0;   // the first placed piece that has not been looked beside
};

}  // namespace EVO_BUILD
}  // namespace evo::jigsaw
