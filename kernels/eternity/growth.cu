// Growing positions. A team reads its parents' lists a group at a time, queueing the rest of a long list like one
// more parent, so no lane waits on another's; then it builds the children in places that it takes from a counter.
#include "kernels/eternity/growth.h"

#include "kernels/device/atomic.h"
#include "kernels/device/launch.h"
#include "kernels/eternity/sieve.h"

namespace evo::eternity {
namespace {

using Warp = Team<32>;

constexpr std::uint32_t most_parents = Warp::threads == 1 ? 256 : 128;  // of one job
constexpr std::uint32_t below_floor = 256;  // where a histogram starts, since a child may gain on its parent

// A group that is to be read for a parent, which is known by its number in the batch.
struct alignas(8) Reading {
  static constexpr std::uint32_t goes_on = 1 << Group::size;

  std::uint32_t group;
  std::uint16_t parent;
  std::uint8_t room;    // what its charges must be below
  std::uint8_t chosen;  // a bit for each place that makes a child, and `goes_on` if a link is to be followed
};

// What all of a parent's children share.
struct alignas(16) Parent {
  std::uint32_t loss;  // without the terms that the cell closes
  std::uint32_t ahead_row, above_row;
  std::int16_t room;     // what a child's charge must be below
  std::int16_t closing;  // the pairings' part of every child's charge
};

struct alignas(8) Child {
  Candidate piece;
  std::uint16_t parent;
  std::int16_t charge;  // first as in its list, and then all that it adds to its parent's loss
};

constexpr int most_children = 384;

EVO_DEVICE const SideCount* counts_of(const Growth& step, std::size_t index) {
  return reinterpret_cast<const SideCount*>(step.counts_from + index * step.count_chunks);
}

// What a loss must be below. The lineage breaks a tie.
EVO_DEVICE std::uint32_t limit_for(Position parent, std::uint32_t cut) {
  return (cut + parent.lineage() % Tally::fineness) / Tally::fineness;
}

// The parent is the step's position number `index`.
template <bool Paired>
EVO_DEVICE Parent describe(const Growth& step, Position parent, std::uint32_t index, std::uint32_t cut) {
  const Colour* const frontier = parent.frontier();
  const auto closed = [&](int term) { return step.terms.closed[term].charge(step.term_tables, frontier); };
  std::uint32_t loss = parent.loss() - closed(0) - closed(1);
  if (step.terms.joins_runs) loss -= closed(2) + closed(3);
  const int closing = Paired ? closing_charge(step.pairings, counts_of(step, index), frontier[step.row_line],
                                              frontier[step.column_line])
                             : 0;
  return {loss, step.terms.ahead.row(frontier), step.terms.above.row(frontier),
          static_cast<std::int16_t>(smaller<int>(larger<int>(limit_for(parent, cut) - loss, -0x7FFF), 0x7FFF)),
          static_cast<std::int16_t>(closing)};
}

// All that a child adds to the loss of that parent.
template <bool Paired>
EVO_DEVICE int full_charge(const Growth& step, const Parent& parent, std::uint32_t index, Candidate piece,
                           int charge) {
  if constexpr (Paired) {
    const CountChanges changes = step.changes[piece.placed()];
    charge = parent.closing + static_cast<int>(piece.penalty()) * step.break_price +
             changes.charge(step.pairings, counts_of(step, index));
  }
  return charge + step.term_tables[parent.ahead_row + piece.ahead()] +
         step.term_tables[parent.above_row + piece.above()];
}

// The head of a parent's list, for the mismatches that it can still afford.
EVO_DEVICE std::uint32_t first_group(const Growth& step, Position parent) {
  const int breaks = smaller<int>(larger<int>(step.allowance - parent.breaks(), 0), step.most_breaks);
  return group_for(step.lists, step.colours, breaks, parent.frontier()[step.row_line],
                   parent.frontier()[step.column_line]);
}

// A bit for each place of a group whose piece is free and whose charge is below `room`, and `goes_on` for such a
// link. `Small` promises that the pieces fit a sieve.
template <bool Small>
EVO_DEVICE std::uint32_t choose(const Growth& step, Position parent, const Group& group, Charges charges,
                                std::uint32_t room) {
#ifdef EVO_HAS_SIEVE
  if (Small || step.pieces <= most_sieved_pieces)
    return Sieve(parent.used()).affordable_places(group, charges, room, step.pieces);
#endif
  std::uint32_t places = 0;
  EVO_UNROLL
  for (int place = 0; place < Group::size; ++place) {
    const std::uint32_t piece = group.places[place].piece();
    const bool link = place == Group::size - 1 && piece == Candidate::link_piece(step.pieces);
    if (charges.at(place) < room) places |= link ? Reading::goes_on : (parent.used_bit(piece) ^ 1) << place;
  }
  return places;
}

// The children of a batch of parents whose estimates are below a cut, handed over a few hundred at a time.
template <bool Small, class ParentOf>
class Expansion {
 public:
  EVO_DEVICE Expansion(Warp team, const Growth& step, ParentOf parent_of, Scratch scratch)
      : team_(team),
        step_(step),
        parent_of_(parent_of),
        readings_(scratch.take<Reading>(most_parents)),
        children_(scratch.take<Child>(most_children)) {}

  // `loss_of(number)` gives a parent's loss without the terms that the cell closes. It is called for each parent
  // before any call of `take(children, count)`.
  template <class LossOf, class Take>
  EVO_DEVICE void expand(int parents, std::uint32_t estimate_cut, LossOf loss_of, Take take) {
    team_.for_each(parents, [&](int number) {
      const Position parent = parent_of_(number);
      const std::uint32_t loss = loss_of(number);
      const int room = smaller<int>(larger<int>(limit_for(parent, estimate_cut) - loss, 0), Charges::never);
      readings_[number] = {first_group(step_, parent), static_cast<std::uint16_t>(number),
                           static_cast<std::uint8_t>(room), 0};
    });
    int born = 0;
    for (int waiting = parents; waiting > 0;) {
      // Choosing is a loop of its own, so that its loads do not wait behind stores whose places it decides.
      team_.for_each(waiting, [&](int i) {
        Reading& reading = readings_[i];
        reading.chosen = choose<Small>(step_, parent_of_(reading.parent), step_.groups[reading.group],
                                       step_.charges[reading.group], reading.room);
      });
      int links = 0;
      for (int first = 0; first < waiting; first += Warp::threads) {
        const int i = first + team_.thread();
        const Reading reading = i < waiting ? readings_[i] : Reading{};
        team_.barrier();
        write_chosen(reading, born, links);
        if (born > most_children - Group::size * Warp::threads) [[unlikely]] {
          take(children_, born);
          born = 0;
        }
      }
      team_.barrier();
      waiting = links;
    }
    take(children_, born);
  }

 private:
  EVO_DEVICE void write_chosen(const Reading& reading, int& born, int& links) const {
    const Group& group = step_.groups[reading.group];
    const Charges charges = step_.charges[reading.group];
    const std::uint32_t chosen = reading.chosen;
    const std::uint16_t parent = reading.parent;
#ifdef EVO_HAS_SIEVE
    Sieve::write_charged(children_ + born, group, charges, chosen % Reading::goes_on, parent);
    born += count_ones(chosen % Reading::goes_on);
#else
    EVO_UNROLL
    for (int place = 0; place < Group::size; ++place)
      team_.append(children_, born, (chosen >> place & 1) != 0,
                   {group.places[place], parent, static_cast<std::int16_t>(charges.at(place))});
#endif
    team_.append(readings_, links, chosen >= Reading::goes_on,
                 {group.places[Group::size - 1].next_group(), parent, reading.room, 0});
  }

  const Warp team_;
  const Growth& step_;
  const ParentOf parent_of_;
  Reading* const readings_;
  Child* const children_;
};

// A warp takes one parent at a time, and reads its whole list, a group to a thread.
template <bool Paired>
struct CountSample {
  static constexpr int team_width = Warp::width;
  Growth step;
  std::uint32_t jobs;

  EVO_DEVICE void operator()(Warp team, std::uint32_t job, Scratch /*scratch*/) const {
    const Tally tally = *step.tally;
    if (!step.precondition.holds(tally)) return;
    for (std::uint32_t number = job; number < tally.sampled; number += jobs) {
      prefetch(step.from[step.sample[smaller(number + jobs, tally.sampled - 1)]].record());
      count_children(team, step.sample[number], tally.floor - below_floor);
    }
  }

  EVO_DEVICE void count_children(Warp team, std::uint32_t own, std::uint32_t least) const {
    const Position parent = step.from[own];
    if (parent.loss() == Position::dropped) return;
    const Parent described = describe<Paired>(step, parent, own, Tally::no_cut);
    const auto count = [&](std::uint32_t* histogram, int charge) {
      atomic_add(
          histogram[smaller<std::uint32_t>(larger(described.loss + charge, least) - least, Tally::bins - 1)], 1);
    };
    const auto goes_on = [&](const Group& group) {
      return group.places[Group::size - 1].piece() == Candidate::link_piece(step.pieces);
    };
    const std::uint32_t head = first_group(step, parent);
    const Group head_group = step.groups[head];
    const std::uint32_t rest = goes_on(head_group) ? head_group.places[Group::size - 1].next_group() : head;
    for (std::uint32_t number = team.thread();; number += Warp::threads) {
      const std::uint32_t index = number == 0 ? head : smaller(rest + number - 1, step.last_group);
      const Group group = step.groups[index];
      const int last = team.first_in(team.vote(!goes_on(group)));
      if (team.thread() <= last) {
        const Charges charges = step.charges[index];
        std::uint32_t chosen = choose<false>(step, parent, group, charges, Charges::never) % Reading::goes_on;
        for (; chosen != 0; chosen &= chosen - 1) {
          const Candidate piece = step.groups[index].places[lowest_one(chosen)];
          const auto charge = static_cast<int>(charges.at(lowest_one(chosen)));
          count(step.histogram, full_charge<Paired>(step, described, own, piece, charge));
          count(step.histogram + Tally::bins, charge);
        }
      }
      if (last < Warp::threads) return;
    }
  }
};

// Job 0 sets the cut on losses, and job 1 that on estimates. Where there is room for all of the sample's children,
// nothing is cut.
struct FindCuts {
  static constexpr int team_width = Warp::width;
  Growth step;

  EVO_DEVICE void operator()(Warp team, std::uint32_t job, Scratch /*scratch*/) const {
    Tally& next = *step.next.tally;
    if (job == 0) team.once([&] { next.count = next.sampled = 0; });
    if (!step.precondition.holds(*step.tally)) return;
    std::uint32_t* const histogram = step.histogram + job * Tally::bins;
    const std::uint32_t least = step.tally->floor - below_floor;
    std::uint32_t spare = job == 0 ? step.wanted : step.examined;  // once the bins below `bin` have passed
    const int bin = team.locate(Tally::bins, spare, [&](int i) { return histogram[i]; });
    const std::uint32_t cut = bin == Tally::bins
                                  ? Tally::no_cut
                                  : (least + bin) * Tally::fineness + spare * Tally::fineness / histogram[bin];
    const int lowest = team.first(Tally::bins, [&](int i) { return histogram[i] != 0; });
    team.once([&] {
      (job == 0 ? next.cut : next.estimate_cut) = cut;
      if (job == 0) next.floor = least + (lowest < Tally::bins ? lowest : below_floor);
    });
    team.fill(histogram, Tally::bins, 0);
  }
};

// `Chunks` is the size of a position, or zero if only the step knows it.
template <int Chunks, bool Paired>
struct Grow {
  static constexpr int team_width = Warp::width;
  Growth step;
  std::uint32_t batch = most_parents;  // of one job

  [[nodiscard]] std::uint32_t scratch_bytes() const {
    return Scratch::bytes_for<Parent>(most_parents) + Scratch::bytes_for<Chunk>(Warp::threads * draft_chunks()) +
           Scratch::bytes_for<Reading>(most_parents) + Scratch::bytes_for<Child>(most_children);
  }

  EVO_DEVICE void operator()(Warp team, std::uint32_t job, Scratch scratch) const {
    const Tally tally = *step.tally;
    const std::uint32_t first_parent = job * batch;
    if (!step.precondition.holds(tally) || first_parent >= tally.count) return;
    Parent* const described = scratch.take<Parent>(most_parents);
    Chunk* const draft_counts =
        scratch.take<Chunk>(Warp::threads * draft_chunks()) + team.thread() * draft_chunks();
    Chunk* const parents = step.from[first_parent].record();
    const auto parent_of = [&](std::uint32_t i) { return at(parents, i); };
    const History& history = step.to.history;
    const std::size_t row = history.row(step.from.depth);

    const auto build_survivors = [&](Child* children, int born) {
      const int survivors = select(team, children, born, described, first_parent);
      std::uint32_t first = 0;
      if (team.thread() == 0) first = take_tickets(step.next.tally->count, survivors);
      first = team.from_thread(0, first);
      team.for_each(first + survivors <= step.to.count ? survivors : 0, [&](int i) {
        const Child child = children[i];
        const Position parent = parent_of(child.parent);
        build(parent, child.piece, described[child.parent].loss + child.charge, first + i);
        if constexpr (Paired)
          build_counts(parent, first_parent + child.parent, child.piece, first + i, draft_counts);
        history.parents[row + first + i] = first_parent + child.parent;
        history.placements[row + first + i] = child.piece.placed();
      });
    };
    const std::uint32_t cut = step.next.tally->cut;
    const auto describe_parent = [&](int i) {
      return (described[i] = describe<Paired>(step, parent_of(i), first_parent + i, cut)).loss;
    };
    Expansion<Chunks != 0, decltype(parent_of)>(team, step, parent_of, scratch)
        .expand(smaller(batch, tally.count - first_parent), step.next.tally->estimate_cut, describe_parent,
                build_survivors);
  }

  // Gives the children their full charges, moves those below the cut to the front, and returns their number.
  EVO_DEVICE int select(Warp team, Child* children, int born, const Parent* described,
                        std::uint32_t first_parent) const {
    int survivors = 0;
    team.barrier();
    for (int first = 0; first < born; first += Warp::threads) {
      const int i = first + team.thread();
      Child child = children[smaller(i, born - 1)];
      const Parent parent = described[child.parent];
      const int charge = full_charge<Paired>(step, parent, first_parent + child.parent, child.piece, child.charge);
      child.charge = static_cast<std::int16_t>(charge);
      team.barrier();
      team.append(children, survivors, i < born && charge < parent.room, child);
    }
    return survivors;
  }

  EVO_DEVICE void build_counts(Position parent, std::size_t parent_index, Candidate piece, std::size_t index,
                               Chunk* draft_counts) const {
    Chunk* const counts = step.counts_to + index * step.count_chunks;
    Chunk* const draft = Warp::threads > 1 ? draft_counts : counts;
    copy_chunks(draft, step.counts_from + parent_index * step.count_chunks, step.count_chunks);
    const auto colour_in = [&](int line) -> Colour {
      return line == step.row_line      ? piece.ahead()
             : line == step.column_line ? piece.above()
                                        : parent.frontier()[line];
    };
    const CountChanges changes = step.changes[piece.placed()];
    changes.add_to(reinterpret_cast<SideCount*>(draft));
    close_sides(reinterpret_cast<SideCount*>(draft), colour_in(step.next_row_line),
                colour_in(step.next_column_line));
    if (Warp::threads > 1) copy_chunks(counts, draft, step.count_chunks);
  }

  // A warp's threads change their children's counts in scratch.
  [[nodiscard]] EVO_BOTH int draft_chunks() const { return Paired && Warp::threads > 1 ? step.count_chunks : 0; }
  [[nodiscard]] EVO_DEVICE int chunks() const { return Chunks != 0 ? Chunks : step.from.chunks; }
  [[nodiscard]] EVO_DEVICE Position at(Chunk* records, std::size_t index) const {
    return {records + index * chunks(), Chunks != 0 ? 2 * Chunks : step.from.used_words};
  }

  EVO_DEVICE void build(Position parent, Candidate piece, std::uint32_t loss, std::uint32_t index) const {
    const Position child = at(step.to.records, index);
    const std::uint32_t lineage = descend(parent.lineage(), piece.placed());
    // The sample is chosen by a lineage's high bits, so the noise must come from others.
    loss += (lineage >> 8 & 0xFF) * step.noise >> 8;
    if constexpr (Chunks != 0 && Warp::threads > 1) {
      // Each store of a warp touches 32 sectors, however small, so the child is finished before any is made.
      Chunk draft[Chunks];
      copy_chunks(draft, parent.record(), Chunks);
      amend_in_registers(at(draft, 0), piece, loss, lineage);
      copy_chunks(child.record(), draft, Chunks);
    } else {
      const std::uint32_t breaks = parent.breaks() + piece.penalty();
      const std::uint32_t used = parent.used()[piece.piece() / 32] | 1U << piece.piece() % 32;
      copy_chunks(child.record(), parent.record(), chunks());
      child.used()[piece.piece() / 32] = used;
      child.loss() = loss;
      child.lineage() = lineage;
      child.breaks() = breaks;
      child.frontier()[step.row_line] = piece.ahead();
      child.frontier()[step.column_line] = piece.above();
    }
    if (lineage <= step.next.below) [[unlikely]]
      step.next.list[take_ticket(step.next.tally->sampled)] = index;
  }

  // Registers cannot be indexed, so every word is offered every change.
  EVO_DEVICE void amend_in_registers(Position draft, Candidate piece, std::uint32_t loss,
                                     std::uint32_t lineage) const {
    constexpr int words = 2 * Chunks;  // in each half
    draft.loss() = loss;
    draft.lineage() = lineage;
    draft.used()[words + 2] += piece.penalty();  // the word that starts with breaks()
    EVO_UNROLL
    for (int word = 0; word < words; ++word) {
      draft.used()[word] |= piece.piece() / 32 == std::uint32_t(word) ? 1U << piece.piece() % 32 : 0;
      const auto paint = [&](int line, std::uint32_t colour) {
        const std::uint32_t byte = Position::fixed_bytes + line;
        const std::uint32_t mask = byte / 4 == std::uint32_t(word) ? 0xFFU << byte % 4 * 8 : 0;
        std::uint32_t& painted = draft.used()[words + word];
        painted = (painted & ~mask) | (colour * 0x01010101U & mask);
      };
      if (word < Position::fixed_bytes / 4) continue;
      paint(step.row_line, piece.ahead());
      paint(step.column_line, piece.above());
    }
  }

  EVO_DEVICE static std::uint32_t descend(std::uint32_t lineage, Placement placed) {
    return ((lineage ^ lineage >> 15) + placed) * 0x9E3779B9U;
  }
};

// The smallest batches that can all run at once.
template <class Kernel>
void grow_in_batches(Device& device, Kernel kernel) {
  const std::uint32_t count = kernel.step.from.count;
  kernel.batch =
      smaller(divide_up(count, resident_teams(device, kernel) * Warp::width) * Warp::width, most_parents);
  run_jobs(device, {0, divide_up(count, kernel.batch)}, kernel);
}

template <bool Paired>
void grow(Device& device, const Growth& step) {
  const std::uint32_t counters =
      smaller(step.sample_size * 5 / 4, resident_teams(device, CountSample<Paired>{step, 0}));
  run_jobs(device, {0, counters}, CountSample<Paired>{step, counters});
  run_jobs(device, {0, 2}, FindCuts{step});
  const bool one_cache_line = step.from.chunks == 4 && step.from.used_words == 8;
  one_cache_line ? grow_in_batches(device, Grow<4, Paired>{step}) : grow_in_batches(device, Grow<0, Paired>{step});
}

}  // namespace

template <>
void grow_positions<this_backend>(Device& device, const Growth& step) {
  step.pairings != nullptr ? grow<true>(device, step) : grow<false>(device, step);
}

}  // namespace evo::eternity
