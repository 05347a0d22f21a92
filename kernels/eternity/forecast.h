// The chance that rounds yet to come will find a better board, from how the earlier ones did.
//
// A round of effort n, which for a beam is its width, is taken to find a best board whose cost is
//
//   level × (ln n)^−decay  +  spread × √cost × a standard normal,   rounded to a whole number.
//
// That fits beams on Eternity II from 35,000 to 100 million wide. A round shows either its best cost, or only that
// it did no better than the run already had. The level comes from those alone; the decay and the spread have
// priors, which the rounds correct. The forecast averages over all three by their posterior on a grid, so it is as
// unsure as the evidence is thin.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "kernels/evolution/summary.h"

namespace evo::eternity {

// It is saved as it lies in memory.
class RoundLog {
 public:
  // Some rounds of one effort.
  struct Batch {
    double effort;
    double rounds;
    double certainty = 1;  // that they will end in time
  };

  // The round could report only costs below `limit`, and `cost` is its best, or anything from `limit` up.
  void add(double effort, Cost limit, Cost cost);

  // By cost, from `best` down to `floor` or until it is too slim to matter: the chance of that cost or a lower
  // one. Empty while there are too few rounds to go by.
  [[nodiscard]] std::map<Cost, double> chances(const std::vector<Batch>& coming, Cost floor, Cost best) const;

 private:
  struct Entry {
    double effort;
    std::uint64_t rounds;
    Cost limit, cost;  // the same if they found nothing
  };
  struct Curve;

  [[nodiscard]] std::vector<Curve> posterior(Cost best) const;

  std::uint64_t size_;
  std::array<Entry, 64> entries_;  // the latest
};

}  // namespace evo::eternity
