// Inputs and outputs, one puzzle at a time.
#include "puzzles/frame/model.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "puzzles/sudoku/techniques.h"

namespace evo::frame {
namespace {

constexpr int rounds_seen = 4;

std::vector<float> raw_sums(const sudoku::Frame& frame) {
  using sudoku::Side;
  std::vector<float> sums;
  for (const auto& [near, far] : {std::pair(Side::top, Side::bottom), std::pair(Side::left, Side::right)}) {
    for (int line = 0; line < 9; ++line) {
      for (const Side side : {near, far}) sums.push_back(static_cast<float>(frame.at(side, line)));
    }
  }
  return sums;
}

// The bits that the marks leave open, the open cells, and those with two candidates.
void add_progress(const sudoku::Marks& marks, std::vector<float>& inputs) {
  float doubt = 0, pairs = 0;
  for (int cell = 0; cell < 81; ++cell) {
    const int count = std::popcount(marks.candidates(cell));
    if (count > 1) doubt += logarithm(static_cast<float>(count));
    if (count == 2) ++pairs;
  }
  inputs.insert(inputs.end(), {doubt, static_cast<float>(marks.open_cells()), pairs});
}

std::vector<float> signs_of_difficulty(const sudoku::Clues& clues) {
  using sudoku::Technique;
  sudoku::Marks marks(clues);
  float partitions = 0, tight = 0;
  for (const int sum : *marks.thirds()) {
    const std::size_t ways = sum == 0 ? 12 : sudoku::partitions_of(sum).size();
    partitions += static_cast<float>(ways);
    if (ways <= 2) ++tight;
  }
  std::vector<float> inputs{partitions, tight};
  for (int round = 0; round < rounds_seen; ++round) {
    marks.sweep(Technique::partition);
    marks.sweep_singles();
    add_progress(marks, inputs);
  }
  // What two harder techniques would add at this point.
  for (const Technique technique : {Technique::partition, Technique::forced_by_sum}) {
    inputs.push_back(static_cast<float>(marks.sweep(technique)));
  }
  add_progress(marks, inputs);
  return inputs;
}

float dense_output(std::span<const float> genes, std::span<const float> inputs) {
  float output = 0;
  for (int node = 0; node < Network::dense_nodes; ++node) {
    const auto weights = genes.subspan(node * (inputs.size() + 2), inputs.size() + 2);
    const float sum = std::inner_product(inputs.begin(), inputs.end(), weights.begin(), weights[inputs.size()]);
    output += weights.back() * (node == 0 ? sum : std::max(sum, 0.0F));
  }
  return output;
}

float alfs_output(std::span<const float> genes, std::span<const float> inputs) {
  const auto node = [&](std::span<const float> edges) {
    float value = genes[0] * edges[0];
    for (std::size_t edge = 1; edge < edges.size(); ++edge) {
      value = genes[edges.size()] > 0 ? value * (genes[edge] * edges[edge]) : value + genes[edge] * edges[edge];
    }
    genes = genes.subspan(edges.size() + 1);
    return value;
  };
  std::array<float, 2> halves{};
  for (int half = 0; half < 2; ++half) {
    std::array<float, 12> ring{};
    for (int pair = 0; pair < 9; ++pair) ring[pair] = node(inputs.subspan(18 * half + 2 * pair, 2));
    std::copy_n(ring.begin(), 3, ring.begin() + 9);
    std::array<float, 3> bands{};
    for (int band = 0; band < 3; ++band) bands[band] = node(std::span(ring).subspan(3 * band, 6));
    halves[half] = node(bands);
  }
  return node(halves);
}

std::vector<double> centred_ranks(const std::vector<double>& values) {
  std::vector<double> sorted = values, ranks;
  std::ranges::sort(sorted);
  for (const double value : values) {
    const auto [first, end] = std::ranges::equal_range(sorted, value);
    ranks.push_back(static_cast<double>((first - sorted.begin()) - (sorted.end() - end)));
  }
  return ranks;
}

}  // namespace

Network network_of(Wiring wiring) { return {wiring, wiring == Wiring::alfs ? 36 : 2 + 3 * rounds_seen + 2 + 3}; }

std::vector<float> inputs_of(Wiring wiring, const sudoku::Clues& clues) {
  return wiring == Wiring::alfs ? raw_sums(*clues.frame) : signs_of_difficulty(clues);
}

std::vector<float> Model::standardised(std::vector<float> inputs) const {
  for (std::size_t i = 0; i < centres.size(); ++i) inputs[i] = (inputs[i] - centres[i]) / spreads[i];
  return inputs;
}

float Model::output(std::span<const float> standard_inputs) const {
  return wiring == Wiring::dense ? dense_output(genes, standard_inputs) : alfs_output(genes, standard_inputs);
}

float Model::target_for(double rating) const {
  const auto value = static_cast<float>(std::max(rating, 1.0));
  return wiring == Wiring::dense ? logarithm(value) - usual : value;
}

double Model::rating_for(float output) const {
  const float rating = wiring == Wiring::dense ? exponential(std::isnan(output) ? 0 : output + usual) : output;
  return rating > 1 ? std::min(rating, largest_error) : 1;
}

double Model::predict(const sudoku::Clues& clues) const {
  return rating_for(output(standardised(inputs_of(wiring, clues))));
}

double rank_correlation(const std::vector<double>& one, const std::vector<double>& other) {
  const std::vector<double> a = centred_ranks(one), b = centred_ranks(other);
  const auto dot = [](const auto& x, const auto& y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
  };
  return dot(a, b) == 0 ? 0 : dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

}  // namespace evo::frame
