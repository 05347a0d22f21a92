// Colours a map so that no neighbours are alike. Each line of its file names two regions that share a border.
#include <evopuzzle/problem.h>

namespace {

struct Map {
  using Gene = std::uint8_t;  // a region's colour
  static constexpr int colours = 4, team_width = 8;
  using Team = evo::Team<team_width>;

  int regions, borders;
  const int* sides;  // two for each border

  static Map read(const evo::Text& file, evo::Tables& tables) {
    std::vector<int> all;
    for (const evo::Line& line : file.lines()) {
      for (const std::string& field : line.fields())
        all.push_back(evo::parse<std::uint16_t>(field).value_or(0) - 1);
      if (line.fields().size() != 2 || std::min(all.back(), all.end()[-2]) < 0)
        throw file.error(line, "expected two regions, from 1 to 65535");
    }
    return {all.empty() ? 0 : std::ranges::max(all) + 1, static_cast<int>(all.size() / 2), tables.keep(all)};
  }

  // The operators run on the device, a team of threads to a child.
  EVO_BOTH int genes() const { return regions; }

  EVO_DEVICE void create(Team team, evo::Birth& birth, Gene* child) const {
    const std::uint32_t key = birth.random.word();
    team.for_each(regions, [&](int at) { child[at] = evo::hash(key, at) % colours; });
  }

  EVO_DEVICE void breed(Team team, evo::Birth& birth, const Gene* mother, const Gene* father, Gene* child) const {
    const int cut = birth.random.below(regions), changed = birth.random.below(regions);
    const Gene colour = birth.random.below(colours);
    team.for_each(regions, [&](int at) { child[at] = at == changed ? colour : (at < cut ? mother : father)[at]; });
  }

  EVO_DEVICE evo::Cost evaluate(Team team, evo::Birth& /*birth*/, const Gene* map) const {
    return team.sum(borders, [&](int border) { return map[sides[2 * border]] == map[sides[2 * border + 1]]; });
  }

  // The host checks every answer before it is shown.
  evo::Cost check(const std::vector<Gene>& map) const {
    if (std::ranges::max(map) >= colours) throw evo::BrokenRule("there is no such colour");
    evo::Cost clashes = 0;
    for (const int* side = sides; side != sides + 2 * borders; side += 2) clashes += map[side[0]] == map[side[1]];
    return clashes;
  }

  static evo::Scale scale() { return {.name = "clashes", .perfect = 0}; }

  static std::string text(const std::vector<Gene>& map) {
    std::string letters;
    for (const Gene colour : map) letters += "RGBY"[colour];
    return letters + '\n';
  }
};

}  // namespace

EVO_PROBLEM(colouring, Map, .sample = "1 2\n2 3\n3 1\n3 4\n4 5\n5 1")
EVO_MAIN(colouring)
