// The learned measure, applied plainly. docs/jigsaw-method.md states it.
#pragma once

#include <span>

#include "kernels/jigsaw/borders.h"

namespace evo::jigsaw {

class NetworkRules {
 public:
  // Throws BrokenRule unless `weights` are a network's.
  NetworkRules(const Borders& borders, std::span<const float> weights);

  // With `second` east of `first` (axis 0) or south of it (axis 1): a whole number below 65,535.
  [[nodiscard]] float raw_cost(int axis, int first, int second) const;

 private:
  struct Side {
    std::vector<float> features;  // by place and feature
    std::vector<float> variances;
    int cost = 0;
  };

  static Side embed(const TrainingSet& set, const Strip& strip, int length, std::span<const float> weights);

  std::vector<Side> sides_;  // by pose and side
};

}  // namespace evo::jigsaw
