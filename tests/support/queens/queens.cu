// The operators, written once for CUDA and the CPU.
#include "kernels/evolution/ga.h"
#include "queens.h"

namespace {

struct Queens {
  using Gene = std::uint8_t;
  static constexpr int team_width = 8;
  using Team = evo::Team<team_width>;

  int size;

  [[nodiscard]] EVO_BOTH int genes() const { return size; }

  EVO_DEVICE void create(Team team, evo::Birth& birth, Gene* child) const {
    const std::uint32_t key = birth.random.word();
    team.for_each(size, [&](int row) { child[row] = evo::multiply_high(evo::hash(key, row), size); });
  }

  // One-point crossover, and one queen moved.
  EVO_DEVICE void breed(Team team, evo::Birth& birth, const Gene* mother, const Gene* father, Gene* child) const {
    const auto draw = [&] { return static_cast<int>(birth.random.below(size)); };
    const int cut = draw(), moved = draw(), column = draw();
    team.for_each(size, [&](int row) { child[row] = row == moved ? column : (row < cut ? mother : father)[row]; });
  }

  EVO_DEVICE evo::Cost evaluate(Team team, evo::Birth& /*birth*/, const Gene* columns) const {
    return team.sum(size, [&](int row) {
      int attacks = 0;
      for (int above = 0; above < row; ++above) {
        const int across = columns[row] - columns[above];
        attacks += across == 0 || across == row - above || across == above - row;
      }
      return attacks;
    });
  }
};

}  // namespace

template <>
std::unique_ptr<evo::GaSearch> queens::make_search<evo::this_backend>(evo::Device& device, int size,
                                                                      const evo::GaOptions& options) {
  return std::make_unique<evo::Ga<Queens>>(device, options, Queens{size});
}
