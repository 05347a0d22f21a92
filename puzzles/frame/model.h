// A network that predicts a Frame Sudoku's rating: its inputs, and a plain account of what it computes.
#pragma once

#include <span>

#include "kernels/frame/network.h"
#include "puzzles/sudoku/rules.h"

namespace evo::frame {

Network network_of(Wiring wiring);

// The paper's are the sums, each beside its opposite. The dense network's say how tight the sums are, and how far
// a few rounds of the easiest techniques get.
std::vector<float> inputs_of(Wiring wiring, const sudoku::Clues& clues);

struct Model {
  Wiring wiring = Wiring::dense;
  std::vector<float> genes{};
  std::vector<float> centres{}, spreads{};  // that standardise the inputs
  float usual = 0;                          // the log rating that a dense network's output is added to

  [[nodiscard]] std::vector<float> standardised(std::vector<float> inputs) const;

  // The network's output, with the kernel's bits.
  [[nodiscard]] float output(std::span<const float> standard_inputs) const;

  // Between a rating and the output that is wanted for it. The paper's network is to give the rating itself.
  [[nodiscard]] float target_for(double rating) const;
  [[nodiscard]] double rating_for(float output) const;

  [[nodiscard]] double predict(const sudoku::Clues& clues) const;
};

// Spearman's, with ties sharing their ranks; 0 if either list is constant.
double rank_correlation(const std::vector<double>& one, const std::vector<double>& other);

}  // namespace evo::frame
