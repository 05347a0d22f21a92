// Enumerating the game.
#include "kernels/tictactoe/graph.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

namespace evo::tictactoe {
namespace {

using Marks = std::array<int, squares>;

constexpr std::array<std::array<int, 3>, winning_lines> threes{
    {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}};

struct Node {
  Marks marks{};

  [[nodiscard]] int count() const { return squares - static_cast<int>(std::ranges::count(marks, 0)); }
  [[nodiscard]] bool won() const {
    return std::ranges::any_of(
        threes, [&](const auto& three) { return (marks[three[0]] & marks[three[1]] & marks[three[2]]) != 0; });
  }
  [[nodiscard]] bool finished() const { return won() || count() == squares; }
  [[nodiscard]] int code() const {
    int code = 0;
    for (int cell = squares - 1; cell >= 0; --cell) code = code * 3 + marks[cell];
    return code;
  }
  [[nodiscard]] std::tuple<bool, int, int> order() const { return {finished(), count(), code()}; }

  // Transposing and mirroring in turn passes through all eight symmetries.
  [[nodiscard]] Node least() const {
    Node image = *this, least = *this;
    for (int turn = 0; turn < 8; ++turn) {
      const Marks before = image.marks;
      for (int cell = 0; cell < squares; ++cell) {
        image.marks[cell] = before[turn % 2 == 0 ? cell % 3 * 3 + cell / 3 : cell / 3 * 3 + 2 - cell % 3];
      }
      if (image.code() < least.code()) least = image;
    }
    return least;
  }

  [[nodiscard]] std::vector<Node> successors() const {
    std::vector<Node> successors;
    for (int cell = 0; cell < squares && !finished(); ++cell) {
      if (marks[cell] != 0) continue;
      Node next = *this;
      next.marks[cell] = 1 + count() % 2;
      successors.push_back(next.least());
    }
    return successors;
  }
};

std::vector<Node> nodes_in_order() {
  std::map<std::tuple<bool, int, int>, Node> found;
  for (std::vector<Node> waiting(1); !waiting.empty();) {
    const Node node = waiting.back();
    waiting.pop_back();
    if (found.emplace(node.order(), node).second) std::ranges::copy(node.successors(), back_inserter(waiting));
  }
  std::vector<Node> nodes;
  nodes.reserve(found.size());
  for (const auto& entry : found) nodes.push_back(entry.second);
  return nodes;
}

void set_view(Graph& graph, int index, const Node& node) {
  for (int cell = 0; cell < squares; ++cell) {
    if (node.marks[cell] != 0) graph.view[cell][index] = node.marks[cell] % 2 == node.count() % 2 ? 1 : -1;
  }
  for (int line = 0; line < winning_lines; ++line) {
    for (const int cell : threes[line]) graph.view[squares + line][index] += graph.view[cell][index];
  }
}

Graph enumerate_game() {
  const std::vector<Node> nodes = nodes_in_order();
  Graph graph{};
  graph.first_with[squares] = open_nodes;
  for (int index = all_nodes - 1; index >= 0; --index) {
    const Node& node = nodes[index];
    set_view(graph, index, node);
    if (node.finished()) {
      std::uint32_t weight = 1;
      for (int choices = squares - node.count() - 1; choices > 1; choices -= 2) weight *= choices;
      graph.lost[index - open_nodes] = node.won() ? weight << weight_shift | 1 : 0;
      graph.outcome[index] = node.won() ? 1 : 0;
      continue;
    }
    graph.first_with[node.count()] = index;
    graph.outcome[index] = 1;
    for (const Node& successor : node.successors()) {
      const auto next = std::ranges::lower_bound(nodes, successor.order(), {}, &Node::order) - nodes.begin();
      graph.next[graph.free_cells[index]++][index] = next;
      graph.outcome[index] = std::min<int>(graph.outcome[index], -graph.outcome[next]);
    }
  }
  return graph;
}

}  // namespace

const std::vector<Graph>& Graph::whole() {
  static const std::vector<Graph> graph{enumerate_game()};
  return graph;
}

}  // namespace evo::tictactoe
