// The shortest round trip. Each line of its file ends with a city's x and y, as in TSPLIB's EUC_2D files.
#include <evopuzzle/problem.h>

namespace {

struct Tour {
  using Gene = std::uint16_t;  // a city
  static constexpr int team_width = 32;
  using Team = evo::Team<team_width>;
  using Orders = evo::Permutations<Gene, team_width>;

  int cities;
  const int* distances;

  static Tour read(const evo::Text& file, evo::Tables& tables) {
    std::vector<std::array<double, 2>> points;
    for (const evo::Line& line : file.lines()) {
      const evo::Fields fields = line.fields();
      if (fields.size() < 2 || !evo::parse<double>(fields[0])) continue;  // a heading
      const auto x = evo::parse<double>(fields.end()[-2]), y = evo::parse<double>(fields.back());
      if (!x || !y || std::hypot(*x, *y) > 1e6 || points.size() == 1000)
        throw file.error(line, "expected x and y within a million of 0, for at most 1,000 cities");
      points.push_back({*x, *y});
    }
    std::vector<int> all;
    for (const auto& [x, y] : points)
      for (const auto& other : points) all.push_back(std::lround(std::hypot(x - other[0], y - other[1])));
    return {static_cast<int>(points.size()), tables.keep(all)};
  }

  EVO_BOTH int genes() const { return cities; }
  std::uint32_t scratch_bytes() const { return Orders::scratch_bytes(cities); }
  EVO_BOTH int leg(const Gene* tour, int from, int to) const {
    return distances[tour[from] * cities + tour[to < cities ? to : 0]];
  }

  EVO_DEVICE void create(Team team, evo::Birth& birth, Gene* child) const {
    Orders(team, cities).create(birth.random, child);
  }

  // A crossover, and then one pass of 2-opt: after each city, the reversal that shortens the tour most.
  EVO_DEVICE void breed(Team team, evo::Birth& birth, const Gene* mother, const Gene* father, Gene* child) const {
    const Orders orders(team, cities);
    orders.cross_in_order(mother, father, evo::Segment::drawn(birth.random, cities), child, birth.scratch);
    for (int at = 0; at + 2 < cities; ++at) {
      const std::uint64_t best = team.min(cities - at - 1, [&](int step) {
        const int end = at + 1 + step, joined = leg(child, at, end) + leg(child, at + 1, end + 1);
        return std::uint64_t(joined - leg(child, end, end + 1) + (1 << 30)) << 32 | end;
      });
      orders.reverse(child, {at + 1, static_cast<int>(best & 0xFFFF)});
    }
  }

  EVO_DEVICE evo::Cost evaluate(Team team, evo::Birth& /*birth*/, const Gene* tour) const {
    return team.sum(cities, [&](int at) { return leg(tour, at, at + 1); });
  }

  evo::Cost check(const std::vector<Gene>& tour) const {
    evo::Cost length = 0;
    for (int city = 0; city < cities; ++city)
      if (std::ranges::count(tour, city) != 1) throw evo::BrokenRule("a city is not visited once");
    for (int at = 0; at < cities; ++at) length += distances[tour[at] * cities + tour[(at + 1) % cities]];
    return length;
  }

  static std::string text(const std::vector<Gene>& tour) {
    std::string numbers;
    for (const Gene city : tour) numbers += std::to_string(city + 1) + '\n';
    return numbers;
  }
};

}  // namespace

EVO_PROBLEM(salesman, Tour, .sample = "0 0\n9 4\n3 8\n7 1\n2 5\n8 9\n5 3\n1 9")
EVO_MAIN(salesman)
