// Crossover and mutation for genomes that hold each of the numbers below their length once. All the threads of a
// team call each operator, with the same arguments.
#pragma once

#include "kernels/device/random.h"
#include "kernels/device/scratch.h"
#include "kernels/device/team.h"

namespace evo {

// The places from `first` to `last`, both included.
struct Segment {
  int first;
  int last;

  EVO_BOTH static Segment between(int one, int other) { return {smaller(one, other), larger(one, other)}; }

  EVO_BOTH static Segment drawn(Random& random, int genes) {
    const auto one = static_cast<int>(random.below(genes));
    return between(one, static_cast<int>(random.below(genes)));
  }

  [[nodiscard]] EVO_BOTH int length() const { return last - first + 1; }
  [[nodiscard]] EVO_BOTH bool has(int place) const { return place >= first && place <= last; }
};

inline namespace EVO_BUILD {

template <class Gene, int Width>
class Permutations {
 public:
  EVO_DEVICE Permutations(Team<Width> team, int genes) : team_(team), genes_(genes) {}

  // What a crossover takes.
  static constexpr std::uint32_t scratch_bytes(int genes) { return Scratch::bytes_for<Gene>(genes); }

  // Each order is as likely as any other.
  EVO_DEVICE void create(Random& random, Gene* child) const {
    const std::uint32_t key = random.word();
    team_.once([&] {
      for (int place = 0; place < genes_; ++place) {
        const std::uint32_t other = multiply_high(hash(key, place), place + 1);
        child[place] = place;
        child[place] = child[other];
        child[other] = place;
      }
    });
  }

  // Davis's order crossover: the father's segment, and from its end round to its start, the other genes in the
  // order that the mother has them from there.
  EVO_DEVICE void cross_in_order(const Gene* mother, const Gene* father, Segment segment, Gene* child,
                                 Scratch scratch) const {
    const Gene* const in_father = take_segment(father, segment, child, scratch);
    const auto after = [&](int steps) {
      const int place = segment.last + 1 + steps;
      return place < genes_ ? place : place - genes_;
    };
    for (int start = 0, taken = 0; start < genes_; start += team_.threads) {
      const int step = start + team_.thread();
      const Gene gene = mother[after(smaller(step, genes_ - 1))];
      const bool wanted = step < genes_ && !segment.has(in_father[gene]);
      const std::uint32_t votes = team_.vote(wanted);
      if (wanted) child[after(taken + team_.rank_in(votes))] = gene;
      taken += count_ones(votes);
    }
    team_.barrier();
  }

  // Goldberg and Lingle's partially matched crossover: the father's segment, and elsewhere the mother's genes. One
  // that the segment has already gives way to the gene that the mother has in its place there.
  EVO_DEVICE void cross_partially_matched(const Gene* mother, const Gene* father, Segment segment, Gene* child,
                                          Scratch scratch) const {
    const Gene* const in_father = take_segment(father, segment, child, scratch);
    team_.for_each(genes_, [&](int place) {
      if (segment.has(place)) return;
      Gene gene = mother[place];
      while (segment.has(in_father[gene])) gene = mother[in_father[gene]];
      child[place] = gene;
    });
  }

  EVO_DEVICE void swap(Gene* genome, int one, int other) const {
    team_.once([&] { exchange(genome[one], genome[other]); });
  }

  EVO_DEVICE void reverse(Gene* genome, Segment segment) const {
    team_.for_each(segment.length() / 2,
                   [&](int step) { exchange(genome[segment.first + step], genome[segment.last - step]); });
  }

  // Moves one gene, and those between close up. Two reversals do that in place, and in parallel.
  EVO_DEVICE void insert(Gene* genome, int from, int to) const {
    if (from == to) return;
    reverse(genome, Segment::between(from < to ? from + 1 : from - 1, to));
    reverse(genome, Segment::between(from, to));
  }

 private:
  EVO_DEVICE static void exchange(Gene& one, Gene& other) {
    const Gene held = one;
    one = other;
    other = held;
  }

  // Returns each gene's place in the father.
  EVO_DEVICE const Gene* take_segment(const Gene* father, Segment segment, Gene* child, Scratch scratch) const {
    Gene* const places = scratch.take<Gene>(genes_);
    team_.for_each(genes_, [&](int place) { places[father[place]] = place; });
    team_.copy(child + segment.first, father + segment.first, segment.length());
    return places;
  }

  Team<Width> team_;
  int genes_;
};

}  // namespace EVO_BUILD
}  // namespace evo
