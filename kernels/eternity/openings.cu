// Scoring and building the extensions of openings, a thread to each.
#include "kernels/eternity/openings.h"

#include "kernels/device/launch.h"
#include "kernels/eternity/sieve.h"

namespace evo::eternity {
namespace {

// An opening at the next cell. The two sides that any piece there would close are counted once for all. Its
// colours are those of the stocks: a clue's edges were set aside at the start, and count as the rim, which never
// runs out.
class Site {
 public:
  EVO_DEVICE Site(const Extension& step, std::uint32_t index)
      : opening(step.from.layout.at(step.from.records, index)),
        behind(step.from.layout.frontier(opening)[step.here.row] & step.in_stock[0]),
        below(step.from.layout.frontier(opening)[step.here.column] & step.in_stock[1]),
        step_(step),
        stocks_(step.from.layout.stocks(opening)),
        closed_(OpeningLayout::losses(opening)),
        key_(hash(step.key, index) | 1) {
    closed_.sides += log(stocks_[behind].sides()) + log(stocks_[below].sides() - (below == behind));
  }

  [[nodiscard]] EVO_DEVICE std::uint32_t ahead_of(Candidate piece) const {
    return piece.ahead() & step_.in_stock[2];
  }
  [[nodiscard]] EVO_DEVICE std::uint32_t above_of(Candidate piece) const {
    return piece.above() & step_.in_stock[3];
  }

  // No other piece could end the edges that this one would begin.
  [[nodiscard]] EVO_DEVICE bool is_dead_end(Candidate piece) const {
    return (stocks_[ahead_of(piece)].unbegun() == 0) |
           (stocks_[above_of(piece)].unbegun() <= (above_of(piece) == ahead_of(piece)));
  }

  [[nodiscard]] EVO_DEVICE Losses losses_with(Candidate piece) const {
    const std::uint32_t ahead = ahead_of(piece);
    const std::uint32_t above = above_of(piece);
    const std::uint32_t twice = above == ahead;
    const Stock first = stocks_[ahead];
    const Stock second = stocks_[above];
    const std::uint32_t noise = multiply_high(key_ * (piece.placed() * 0x9E3779B9U | 1), step_.noise);
    const std::uint32_t charge =
        step_.quota_weight == 0 ? 0 : step_.quota_weight * step_.by_placement[piece.placed()].penalty();
    return {closed_.sides + log(first.sides() - (ahead == behind) - (ahead == below)) +
                log(second.sides() - (above == behind) - (above == below) - twice),
            closed_.edges + 2 * (log(2 * first.unbegun()) + log(2 * (second.unbegun() - twice))),
            closed_.handicap + noise + charge};
  }

  // How short it is of the colours that are in demand.
  [[nodiscard]] EVO_DEVICE std::uint32_t scarcity() const {
    std::uint32_t total = 0;
    for (int i = 0; i < step_.demand_count; ++i)
      total += Extension::plenty - log(stocks_[step_.demands[i]].sides());
    return total * Extension::demand_weight / Extension::full_weight;
  }

  Chunk* const opening;
  const std::uint32_t behind, below;

 private:
  // A count can be just below zero at a dead end, or for the rim.
  [[nodiscard]] EVO_DEVICE std::uint32_t log(std::uint32_t count) const {
    return step_.logs[count & (Extension::logs_size - 1)];
  }

  const Extension& step_;
  const Stock* stocks_;
  Losses closed_;
  std::uint32_t key_;
};

struct ScoreExtensions {
  static constexpr int placement_bits = 12;
  static constexpr std::int32_t offset = 1 << 19;  // makes every change of cost positive
  Extension step;

  EVO_DEVICE void operator()(std::uint32_t index) const {
    const Site site(step, index);
    const std::int32_t before = weigh(OpeningLayout::losses(site.opening));
    std::uint32_t best[Extension::offspring];  // the change of cost, then the placement
    EVO_UNROLL
    for (std::uint32_t& key : best) key = no_key<std::uint32_t>;
    const auto offer = [&](Candidate piece) {
      std::uint32_t key = (weigh(site.losses_with(piece)) - before + offset) << placement_bits | piece.placed();
      key |= -std::uint32_t(site.is_dead_end(piece) |
                            (step.looks_ahead && free_in(site, *list_after(site, piece)) == 0));
      EVO_UNROLL
      for (std::uint32_t& kept : best) {
        const std::uint32_t loser = larger(key, kept);
        kept = smaller(key, kept);
        key = loser;
      }
    };
    if (step.forced != empty) {
      best[0] = offset << placement_bits | step.forced;
    } else if (step.twins == nullptr || step.twins[index] == 0) {
      for_free_candidates(site, offer);
    }
    const Cost base = before + offset + site.scarcity();
    EVO_UNROLL
    for (int rank = 0; rank < Extension::offspring; ++rank) {
      const std::uint32_t place = index * Extension::offspring + rank;
      step.costs[place] = (base + (best[rank] >> placement_bits)) | -Cost{best[rank] == no_key<std::uint32_t>};
      step.extensions[place] = best[rank] & ((1U << placement_bits) - 1);
    }
  }

 private:
  [[nodiscard]] EVO_DEVICE std::int32_t weigh(Losses losses) const {
    return static_cast<std::int32_t>(step.side_weight * losses.sides + step.edge_weight * losses.edges) /
               Extension::full_weight +
           static_cast<std::int32_t>(losses.handicap);
  }

  // A bit for each place that holds a free piece or a link.
  [[nodiscard]] EVO_DEVICE std::uint32_t free_in(const Site& site, const Group group) const {
#ifdef EVO_HAS_SIEVE
    if (step.pieces <= most_sieved_pieces)
      return Sieve(OpeningLayout::used(site.opening)).open_places(group, step.pieces);
#endif
    std::uint32_t free = 0;
    EVO_UNROLL
    for (int place = 0; place < Group::size; ++place) {
      free |= std::uint32_t{!OpeningLayout::is_used(site.opening, group.places[place].piece())} << place;
    }
    return free;
  }

  // An extension that the next cell would end is not worth a place in the beam.
  [[nodiscard]] EVO_DEVICE const Group* list_after(const Site& site, Candidate piece) const {
    const Colour* const frontier = step.from.layout.frontier(site.opening);
    const std::uint32_t behind = step.next.row == step.here.row ? piece.ahead() : frontier[step.next.row];
    const std::uint32_t below = step.next.column == step.here.column ? piece.above() : frontier[step.next.column];
    return step.groups + group_for(step.next.lists, step.colours, 0, behind, below);
  }

  template <class Visit>
  EVO_DEVICE void for_free_candidates(const Site& site, Visit visit) const {
    const Colour* const frontier = step.from.layout.frontier(site.opening);
    const Group* group = step.groups + group_for(step.here.lists, step.colours, 0, frontier[step.here.row],
                                                 frontier[step.here.column]);
    for (;;) {
      const Candidate last = group->places[Group::size - 1];
      const bool linked = last.piece() == Candidate::link_piece(step.pieces);
      for (std::uint32_t free = free_in(site, *group) ^ std::uint32_t{linked} << (Group::size - 1); free != 0;
           free &= free - 1) {
        visit(group->places[lowest_one(free)]);
      }
      if (!linked) return;
      group = step.groups + last.next_group();
    }
  }
};

struct BuildExtension {
  Extension step;
  const std::uint32_t* survivors;
  Chunk* records;

  EVO_DEVICE void operator()(std::uint32_t index) const {
    const OpeningLayout& layout = step.from.layout;
    const std::uint32_t place = survivors[index];
    const std::uint32_t parent = place / Extension::offspring;
    const Placement placed = step.extensions[place];
    const Candidate piece = step.by_placement[placed];
    const Site site(step, parent);
    const Losses losses = site.losses_with(piece);

    Chunk* const child = layout.at(records, index);
    copy_chunks(child, site.opening, layout.chunks());
    OpeningLayout::losses(child) = losses;
    OpeningLayout::use(child, piece.piece());
    Stock* const stocks = layout.stocks(child);
    stocks[site.behind].end_edge();
    stocks[site.below].end_edge();
    stocks[site.ahead_of(piece)].begin_edge();
    stocks[site.above_of(piece)].begin_edge();
    layout.frontier(child)[step.here.row] = piece.ahead();
    layout.frontier(child)[step.here.column] = piece.above();
    step.from.history.note_next(index, parent, placed);
  }
};

// Of all but the losses, which depend on the way there.
struct HashOpening {
  OpeningsView openings;
  std::uint64_t* hashes;

  EVO_DEVICE void operator()(std::uint32_t index) const {
    static_assert(sizeof(Losses) == 3 * sizeof(std::uint32_t));
    const Chunk* const opening = openings.layout.at(openings.records, index);
    std::uint64_t sum = 0;
    for (int chunk = 0; chunk < openings.layout.chunks(); ++chunk) {
      const Chunk words = opening[chunk];

      const std::uint64_t low = chunk == 0 ? 0 : std::uint64_t{words.words[0]} << 32 | words.words[1];
      const std::uint64_t high = (chunk == 0 ? 0 : std::uint64_t{words.words[2]} << 32) | words.words[3];
      sum += hash64(low, 2 * chunk) + hash64(high, 2 * chunk + 1);
    }
    hashes[index] = sum;
  }
};

}  // namespace

template <>
void hash_openings<this_backend>(Device& device, const OpeningsView& openings, std::uint64_t* hashes) {
  for_each(device, openings.count, HashOpening{openings, hashes});
}

template <>
void score_extensions<this_backend>(Device& device, const Extension& step) {
  for_each(device, step.from.count, ScoreExtensions{step});
}

template <>
void build_extensions<this_backend>(Device& device, const Extension& step, const std::uint32_t* survivors,
                                    std::uint32_t count, Chunk* to) {
  for_each(device, count, BuildExtension{step, survivors, to});
}

}  // namespace evo::eternity
