// Makes the tic-tac-toe searches.
#include "kernels/tictactoe/collection.h"
#include "kernels/tictactoe/networks.h"
#include "kernels/tictactoe/trees.h"

namespace evo::tictactoe {

template <>
std::unique_ptr<Search> make_table_search<this_backend>(Device& device, const GaOptions& ga,
                                                        const TableOptions& options) {
  if (options.collect != 0) return std::make_unique<Collection>(device, ga, options);
  return std::make_unique<StrategySearch<TableProblem>>(device, ga, TableProblem{options}, Form::table);
}

template <>
std::unique_ptr<Search> make_network_search<this_backend>(Device& device, const GaOptions& ga,
                                                          const NetworkOptions& options) {
  const Form form = options.second_transfer ? Form::double_network : Form::plain_network;
  return std::make_unique<StrategySearch<NetworkProblem>>(device, ga, NetworkProblem{options}, form);
}

template <>
std::unique_ptr<Search> make_tree_search<this_backend>(Device& device, const GaOptions& ga,
                                                       const TreeOptions& options) {
  return std::make_unique<TreeSearch>(device, ga, options);
}

}  // namespace evo::tictactoe
