// Tiles and the reference's cells are reduced to thumbnails of one size. A cell takes its nearest tile once no
// other that is left comes near.
#include "puzzles/jigsaw/reference.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace evo::jigsaw {
namespace {

using Thumbnail = std::vector<float>;  // by row, column and colour

// A part of a picture, as shares of its width and height.
struct Region {
  double left = 0, top = 0, width = 1, height = 1;
};

// Each value is a mean over its share of the region, in which a pixel counts by its area there.
Thumbnail thumbnail_of(const Picture& picture, Region region, Size size) {
  Thumbnail values;
  const double wide = region.width * picture.size.width / size.width,
               high = region.height * picture.size.height / size.height;
  for (int item = 0; item < size.width * size.height; ++item) {
    const int column = item % size.width, row = item / size.width;
    const double left = region.left * picture.size.width + column * wide,
                 top = region.top * picture.size.height + row * high;
    std::array<double, 3> total{};
    for (auto y = static_cast<int>(top); y < top + high; ++y) {
      for (auto x = static_cast<int>(left); x < left + wide; ++x) {
        const double area = (std::min(x + 1.0, left + wide) - std::max<double>(x, left)) *
                            (std::min(y + 1.0, top + high) - std::max<double>(y, top));
        const auto colour =
            picture.colour({std::min(x, picture.size.width - 1), std::min(y, picture.size.height - 1)});
        for (int channel = 0; channel < 3; ++channel) total[channel] += area * colour[channel];
      }
    }
    for (const double sum : total) values.push_back(static_cast<float>(sum / (257 * wide * high)));
  }
  return values;
}

// Both sets show the same picture, so each colour should have the same mean and deviation in both.
void standardise(std::vector<Thumbnail>& thumbnails) {
  for (std::size_t channel = 0; channel < 3; ++channel) {
    double count = 0, sum = 0, squares = 0;
    for (const Thumbnail& thumbnail : thumbnails) {
      for (std::size_t i = channel; i < thumbnail.size(); i += 3, ++count) {
        sum += thumbnail[i];
        squares += double{thumbnail[i]} * thumbnail[i];
      }
    }
    const double mean = sum / count, deviation = std::sqrt(squares / count - mean * mean + 1);
    for (Thumbnail& thumbnail : thumbnails) {
      for (std::size_t i = channel; i < thumbnail.size(); i += 3)
        thumbnail[i] = static_cast<float>((thumbnail[i] - mean) / deviation);
    }
  }
}

// Squared; or anything past `enough`.
float distance_between(const Thumbnail& one, const Thumbnail& other, float enough) {
  float total = 0;
  for (std::size_t i = 0; i < one.size() && total <= enough; ++i)
    total += (one[i] - other[i]) * (one[i] - other[i]);
  return total;
}

class Placer {
 public:
  Placer(const Picture& reference, const Tiles& tiles, Turning turning, std::vector<Pin> pins, int thumbnail_side)
      : grid_(tiles.grid),
        turning_(turning),
        pins_(std::move(pins)),
        filled_(grid_.cells()),
        used_(tiles.count()) {
    const auto side = [&](int piece, int in_reference) {
      return std::clamp(std::min(piece, in_reference), 1, thumbnail_side);
    };
    const Size piece = tiles.piece_size();
    const Size end = tiles.whole != Size{} ? tiles.whole
                                           : Size{grid_.columns * piece.width + tiles.margin().width,
                                                  grid_.rows * piece.height + tiles.margin().height};
    const Size size{side(piece.width, reference.size.width / grid_.columns),
                    side(piece.height, reference.size.height / grid_.rows)};
    for (int cell = 0; cell < grid_.cells(); ++cell) {
      const Point corner = tiles.corner_of(cell);
      const Region region{1.0 * corner.x / end.width, 1.0 * corner.y / end.height, 1.0 * piece.width / end.width,
                          1.0 * piece.height / end.height};
      cells_.push_back(thumbnail_of(reference, region, size));
    }
    std::map<Thumbnail, std::size_t> numbers;
    for (std::uint32_t pose = 0; pose < turning.pose(tiles.count()); ++pose) {
      const Picture picture = posed(tiles, placed_as(turning, pose));
      Thumbnail& thumbnail = poses_.emplace_back(thumbnail_of(picture, {}, size));
      Thumbnail look = thumbnail;
      look.push_back(static_cast<float>(std::hash<std::string>()(picture.pixels) & 0xFFFFFF));
      const auto [entry, fresh] = numbers.try_emplace(std::move(look), twins_.size());
      if (fresh) twins_.emplace_back();
      twins_[entry->second].push_back(pose);
    }
    standardise(cells_);
    standardise(poses_);
    for (const Pin& pin : pins_) mark(pin);
  }

  // Pins the cells that are now in no doubt, the surest first, and says whether there were any.
  bool pin_some() {
    constexpr float clear = 0.6F, far = 8;
    std::erase_if(twins_, [&](const auto& poses) { return free_among(poses) == poses.end(); });
    std::vector<Choice> choices;
    for (int cell = 0; cell < grid_.cells() && !twins_.empty(); ++cell) {
      if (!filled_[cell]) choices.push_back(choice_for(cell));
    }
    if (choices.empty()) return false;
    if (usual_ < 0) {
      std::ranges::sort(choices, {}, &Choice::distance);
      usual_ = choices[choices.size() / 2].distance;
    }
    // The reference's own errors are of the usual size, so a lead must be large beside them.
    const auto doubt = [&](const Choice& choice) {
      return (choice.distance + usual_ / 4) / (choice.next + usual_ / 4 + 1e-9F);
    };
    std::ranges::stable_sort(choices, {}, doubt);
    const std::size_t before = pins_.size();
    for (const Choice& choice : choices) {
      const auto pose = free_among(twins_[choice.look]);
      if (doubt(choice) > clear || choice.distance > far * usual_ + 1 || pose == twins_[choice.look].end())
        continue;
      mark(pins_.emplace_back(Pin{choice.cell % grid_.columns, choice.cell / grid_.columns, *pose}));
    }
    return pins_.size() > before;
  }

  [[nodiscard]] const std::vector<Pin>& pins() const { return pins_; }

 private:
  struct Choice {
    int cell;
    std::size_t look = 0;
    float distance = HUGE_VALF, next = HUGE_VALF;
  };

  [[nodiscard]] std::vector<std::uint32_t>::const_iterator free_among(
      const std::vector<std::uint32_t>& poses) const {
    return std::ranges::find_if(poses, [&](std::uint32_t pose) { return !used_[turning_.piece(pose)]; });
  }

  [[nodiscard]] Choice choice_for(int cell) const {
    Choice choice{cell};
    for (std::size_t look = 0; look < twins_.size(); ++look) {
      const float distance = distance_between(cells_[cell], poses_[twins_[look].front()], choice.next);
      choice = distance < choice.distance
                   ? Choice{cell, look, distance, choice.distance}
                   : Choice{cell, choice.look, choice.distance, std::min(choice.next, distance)};
    }
    return choice;
  }

  void mark(const Pin& pin) {
    filled_[pin.row * grid_.columns + pin.column] = true;
    used_[turning_.piece(pin.pose)] = true;
  }

  Grid grid_;
  Turning turning_;
  std::vector<Pin> pins_;
  std::vector<bool> filled_, used_;
  std::vector<Thumbnail> cells_, poses_;
  std::vector<std::vector<std::uint32_t>> twins_;  // poses that are the same to the last pixel
  float usual_ = -1;                               // the median distance from a cell to its nearest
};

}  // namespace

std::vector<Pin> pins_from(const Picture& reference, const Tiles& tiles, Turning turning, std::vector<Pin> pins) {
  constexpr int most_rounds = 16, least_share = 5;
  for (const int thumbnail_side : {8, 3}) {  // the smaller has less of the tiles' noise
    Placer placer(reference, tiles, turning, pins, thumbnail_side);
    placer.pin_some();
    if ((placer.pins().size() - pins.size()) * least_share < tiles.count() - pins.size()) continue;
    for (int round = 1; round < most_rounds && placer.pin_some(); ++round) {
    }
    return placer.pins();
  }
  return pins;
}

}  // namespace evo::jigsaw
