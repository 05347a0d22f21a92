// The searches for tic-tac-toe strategies, and the layouts of their genomes.
//
// Every individual is judged against all that an opponent could do, as X and as O, and its reported cost is the
// number of lines that it loses. What it is selected by differs with the method.
#pragma once

#include <memory>

#include "kernels/evolution/ga_options.h"
#include "kernels/evolution/real_vectors.h"
#include "kernels/evolution/search.h"
#include "kernels/tictactoe/graph.h"

namespace evo::tictactoe {

// An elite's evidence is one of these.
enum class Form : std::uint8_t {
  table,
  collection,  // a table, then a count for X and one for O in two bytes each, then so many tables
  double_network,
  plain_network,
  tree,  // tree_room bytes in prefix order, then the table that they make
};

struct TableOptions {
  Chance crossing;  // that a gene is the father's
  Chance mutating;
  bool from_everywhere = true;  // select by the losses from every position, and not only from the first
  std::uint32_t collect = 0;    // different no-loss strategies for each side; with 0, one for both is the goal
};

// A network or a tree scores the board after each possible move, and plays the first that scores highest.

// A hidden node's genes. Its first transfer function has a centre and a width of its own; the second takes them
// from the outputs of the next node and the last, times a gain.
struct Neuron {
  float inputs[squares];
  float centre, width;
  float centre_gain, width_gain;
  float output;
};

inline constexpr int neurons = 8;
inline constexpr int network_genes = neurons * sizeof(Neuron) / sizeof(float);
inline constexpr float least_spread = 1e-3F;  // added to a transfer function's 2 × width²

struct NetworkOptions {
  RealOperators operators;
  bool second_transfer = true;
};

// A leaf is a row of Graph::view, or a constant from -2 to 2. Results are clamped to ±largest_value.
enum Symbol : std::uint8_t {
  first_constant = squares + winning_lines,
  zero_constant = first_constant + 2,
  add = zero_constant + 3,
  subtract,
  multiply,
  minimum,
  maximum,
  no_symbol,
};

inline constexpr int tree_room = 127;
inline constexpr int deepest_tree = 20;
inline constexpr int largest_value = 10'000;

struct TreeOptions {
  Chance crossing;
  Chance mutating;
  int depth = deepest_tree;
  std::vector<std::uint16_t> lessons;  // nodes from people's games, at which half of the contests begin
};

template <Backend>
std::unique_ptr<Search> make_table_search(Device& device, const GaOptions& ga, const TableOptions& options);
template <Backend>
std::unique_ptr<Search> make_network_search(Device& device, const GaOptions& ga, const NetworkOptions& options);
template <Backend>
std::unique_ptr<Search> make_tree_search(Device& device, const GaOptions& ga, const TreeOptions& options);

}  // namespace evo::tictactoe
