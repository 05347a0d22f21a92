// Shuffling leaves straight lines across which colours jump more than they do beside them. The size of the pieces
// is the spacing that collects most of that excess.
#include "puzzles/jigsaw/piece_size.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace evo::jigsaw {
namespace {

constexpr int shortest_period = 4;

// In standard errors.
constexpr double faint = 3;
constexpr double clear = 5;
constexpr double beyond_doubt = 10;

// The jumps of colour along one line between pixels.
class Jumps {
 public:
  void add(const std::array<std::uint16_t, 3>& from, const std::array<std::uint16_t, 3>& to) {
    for (int channel = 0; channel < 3; ++channel) {
      const std::int64_t jump = to[channel] - from[channel];
      sums_[channel] += jump;
      squares_ += jump * jump;
    }
  }

  // About their mean: a horizon jumps the same way all along, and a row of seams does not.
  [[nodiscard]] double spread(int length) const {
    double variance = static_cast<double>(squares_) / length;
    for (const std::int64_t sum : sums_) variance -= std::pow(static_cast<double>(sum) / length, 2);
    return std::sqrt(std::max(variance, 0.0));
  }

 private:
  std::array<std::int64_t, 3> sums_{};
  std::int64_t squares_ = 0;
};

// The best spacing of seams along one axis.
struct Period {
  int pixels = 0;
  double excess = 0;        // of its lines over their neighbours
  double significance = 0;  // that, against the scatter of the other lines
  double contrast = 0;      // that, as a share of the neighbours' own jumps
  bool dominant = false;    // whether hardly any other line comes near
};

// `lines[i]` lies before pixel i, and is `length` long.
Period period_of(const std::vector<Jumps>& lines, int length) {
  const int size = static_cast<int>(lines.size());
  std::vector<double> spread(size), excess(size);
  for (int i = 1; i < size; ++i) spread[i] = lines[i].spread(length);
  for (int i = 2; i + 1 < size; ++i) excess[i] = spread[i] - (spread[i - 1] + spread[i + 1]) / 2;

  // Dividing by the root of the count marks down both a half of the true period and its double.
  Period best;
  double best_score = 0;
  for (int pixels = shortest_period; 2 * pixels <= size; ++pixels) {
    double total = 0, jumps = 0, count = 0;
    for (int i = pixels; i < size; i += pixels, ++count) {
      total += excess[i];
      jumps += spread[i];
    }
    if (total / std::sqrt(count) <= best_score) continue;
    best_score = total / std::sqrt(count);
    best = {.pixels = pixels, .excess = total / count, .contrast = total / std::max(jumps - total, 1.0)};
  }
  if (best.pixels == 0) return best;

  double squares = 0, others = 0, near = 0;
  for (int i = 2; i + 1 < size; ++i) {
    if ((i + 1) % best.pixels <= 2) continue;  // a seam, or beside one
    squares += excess[i] * excess[i];
    ++others;
    if (excess[i] > best.excess * 2 / 3) ++near;
  }
  best.significance = best_score / std::max(std::sqrt(squares / std::max(others, 1.0)), 1.0);
  best.dominant = near <= others / 50;
  return best;
}

bool comparable(const Period& weaker, const Period& stronger) {
  constexpr double least_share = 0.15;
  return weaker.excess >= least_share * stronger.excess;
}

// Strips have seams along one axis only. Along the other, lines of text and JPEG's blocks have periods too.
bool confirms(const Period& weaker, const Period& stronger) {
  if (!comparable(weaker, stronger)) return false;
  return weaker.pixels == stronger.pixels ? weaker.significance >= faint
                                          : weaker.significance >= clear && weaker.dominant;
}

// By axis, the lines before each column and each row.
std::array<std::vector<Jumps>, 2> lines_of(const Picture& picture) {
  const auto [width, height] = picture.size;
  std::vector<Jumps> upright(width), level(height);
  std::vector<std::array<std::uint16_t, 3>> row(width), above(width);
  for (int y = 0; y < height; ++y) {
    std::swap(row, above);
    for (int x = 0; x < width; ++x) row[x] = picture.colour({x, y});
    for (int x = 1; x < width; ++x) upright[x].add(row[x - 1], row[x]);
    for (int x = 0; x < (y > 0 ? width : 0); ++x) level[y].add(above[x], row[x]);
  }
  return {std::move(upright), std::move(level)};
}

double median_spread(const std::vector<Jumps>& lines, int length) {
  std::vector<double> spreads;
  spreads.reserve(lines.size());
  for (const Jumps& line : lines) spreads.push_back(line.spread(length));
  std::ranges::sort(spreads);
  return spreads[spreads.size() / 2];
}

// The most equal parts that have a seam between every two, or 0. Resizing shares a seam between two lines.
int even_parts(const std::vector<Jumps>& lines, int length) {
  constexpr int least_part = 12, most_parts = 256, reach = 3;
  constexpr double least_contrast = 1.25, one_missed_in = 10;
  const int size = static_cast<int>(lines.size());
  const auto spread = [&](int line) { return lines[line].spread(length); };
  for (int parts = std::min(size / least_part, most_parts); parts >= 2; --parts) {
    int missed = 0;
    for (std::int64_t seam = 1; seam < parts; ++seam) {
      const auto below = static_cast<int>(seam * size / parts),
                 above = static_cast<int>(divide_up<std::int64_t>(seam * size, parts));
      const double beside = std::max(
          {spread(below - reach), spread(above + reach), spread(below - reach - 1), spread(above + reach + 1)});
      if (std::max(spread(below), spread(above)) <= least_contrast * beside) ++missed;
    }
    if (missed <= parts / one_missed_in) return parts;
  }
  return 0;
}

}  // namespace

std::optional<Grid> find_even_grid(const Picture& picture) {
  const auto [upright, level] = lines_of(picture);
  const Grid grid{even_parts(upright, picture.size.height), even_parts(level, picture.size.width)};
  return grid.cells() != 0 ? std::optional(grid) : std::nullopt;
}

std::optional<FoundSize> find_piece_size(const Picture& picture) {
  const auto [width, height] = picture.size;
  const auto [upright, level] = lines_of(picture);

  // If single rows were shuffled, every line between two of them is a seam.
  constexpr double lopsided = 3;
  const double sideways = median_spread(upright, height), downward = median_spread(level, width);
  const Period across = period_of(upright, height);
  const Period down = period_of(level, width);
  if (downward > lopsided * sideways && down.significance < clear) return FoundSize{{width, 1}, true};
  if (sideways > lopsided * downward && across.significance < clear) return FoundSize{{1, height}, true};

  const auto strength = [](const Period& period) { return period.significance * period.excess; };
  const bool across_leads = strength(across) >= strength(down);
  const Period& stronger = across_leads ? across : down;
  const Period& weaker = across_leads ? down : across;
  if (stronger.significance < clear) return std::nullopt;

  constexpr double least_contrast = 0.25;  // JPEG's blocks are as regular as seams, but far fainter
  const bool both = confirms(weaker, stronger);
  const Size piece{across_leads || both ? across.pixels : width, !across_leads || both ? down.pixels : height};
  const bool divides = width % piece.width == 0 && height % piece.height == 0;
  const bool contested = !both && comparable(weaker, stronger) && weaker.significance >= faint;
  const double significance = both ? weaker.significance : stronger.significance;
  return FoundSize{piece, !contested && stronger.contrast >= least_contrast &&
                              significance >= (divides ? clear : beyond_doubt)};
}

}  // namespace evo::jigsaw
