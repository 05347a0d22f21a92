// Float sums depend on their order, so these follow the definition term by term; the result is then exact.
#include "puzzles/jigsaw/network_rules.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "kernels/device/math.h"
#include "puzzles/common/errors.h"

namespace evo::jigsaw {
namespace {

using Channels = std::array<float, Network::channels>;
using Layer = std::vector<Channels>;  // by place

int sixteenths(const TrainingSet& set, const Strip& strip, int place, int inward, int colour) {
  return set.pixels[strip.first + place * strip.along + inward * strip.inward].colours[colour];
}

Layer inputs_of(const TrainingSet& set, const Strip& strip, int length) {
  Layer inputs(length);
  for (int place = 0; place < length; ++place) {
    for (int channel = 0; const Tap& tap : network_taps) {
      const int own = sixteenths(set, strip, place, 0, tap.colour);
      int total = 0, count = 0;
      for (int inward = tap.near; inward < tap.far && inward < strip.depth; ++inward) {
        for (int along = place + tap.back; along <= place + tap.on; ++along, ++count)
          total += sixteenths(set, strip, std::clamp(along, 0, length - 1), inward, tap.colour) - own;
      }
      inputs[place][channel++] =
          static_cast<float>(total) / static_cast<float>(16 * std::max(count, 1)) / Network::tap_unit;
    }
    for (int colour = 0; colour < 3; ++colour) {
      inputs[place][Network::own_colour + colour] =
          static_cast<float>(sixteenths(set, strip, place, 0, colour)) / 16 / Network::colour_unit;
    }
    for (const int note : {0, 1})
      inputs[place][Network::notes + note] = static_cast<float>(strip.notes[note]) / 16;
    inputs[place][Network::one] = 0.25F;
  }
  return inputs;
}

void add_convolution(Layer& to, const Layer& from, std::span<const float> weights, int matrix) {
  for (int place = 0; place < std::ssize(to); ++place) {
    Channels sums = to[place];
    for (int read = std::max(place - 1, 0); read <= std::min<int>(place + 1, std::ssize(to) - 1); ++read) {
      const float* row =
          &weights[(matrix * Network::span + read - place + 1) * Network::channels * Network::channels];
      for (const float value : from[read]) {
        for (int output = 0; output < Network::channels; ++output) sums[output] += value * row[output];
        row += Network::channels;
      }
    }
    to[place] = sums;
  }
}

Layer outputs_of(const Layer& inputs, std::span<const float> weights) {
  Layer layer = inputs;
  for (Channels& place : layer) {
    for (float& value : place) value = 2 * value / std::sqrt(std::abs(value) + 0.0625F);
  }
  for (int matrix = 0; matrix < Network::hidden_layers; ++matrix) {
    Layer next(layer.size());
    add_convolution(next, layer, weights, matrix);
    for (Channels& place : next) {
      for (float& value : place) value = std::max(value, 0.0F);
      place[Network::one] = 1;
    }
    layer = std::move(next);
  }
  Layer outputs(layer.size());
  add_convolution(outputs, layer, weights, Network::output);
  add_convolution(outputs, inputs, weights, Network::shortcut);
  return outputs;
}

}  // namespace

NetworkRules::Side NetworkRules::embed(const TrainingSet& set, const Strip& strip, int length,
                                       std::span<const float> weights) {
  Side side;
  for (int place = 0; const Channels& outputs : outputs_of(inputs_of(set, strip, length), weights)) {
    for (int feature = 0; feature < Network::features; ++feature) {
      const bool last = feature == Network::features - 1;
      const bool odd = feature >= Network::even_features && strip.side >= west;
      const int colour = feature < Network::colour_features ? sixteenths(set, strip, place, 0, feature % 3) : 0;
      const float correction = outputs[feature] * Network::feature_unit;
      side.features.push_back(static_cast<float>(colour) / 16 + (odd ? -correction : correction));

      const float spread = outputs[Network::features + feature];
      const float log_variance = last ? 0 : spread * Network::log_variance_unit;
      side.variances.push_back(
          exponential(std::min(Network::usual_log_variance + log_variance, Network::most_log_variance)) +
          Network::least_variance);
      const float cost = last ? spread * Network::side_cost_unit : -log_variance / 4;
      side.cost += static_cast<int>(cost * (2 / Network::nats_per_log_step));
    }
    ++place;
  }
  return side;
}

NetworkRules::NetworkRules(const Borders& borders, std::span<const float> weights) {
  if (weights.size() != Network::weights) throw BrokenRule("the learned measure's weights are incomplete");
  for (const Strip& strip : borders.training->sides)
    sides_.push_back(embed(*borders.training, strip, borders.perimeter.length(strip.side), weights));
}

float NetworkRules::raw_cost(int axis, int first, int second) const {
  constexpr auto usual = static_cast<int>((Network::usual_log_variance + 0.693147F) / Network::nats_per_log_step);
  const auto log_steps = [](float x) {
    return (std::bit_cast<int>(x) >> Network::log_shift) - Network::log_of_one;
  };
  const Side& one = sides_[first * sides + axis];
  const Side& other = sides_[second * sides + axis + 2];
  int doubled = one.cost + other.cost;
  for (std::size_t item = 0; item < one.features.size(); ++item) {
    const float difference = one.features[item] - other.features[item];
    const float variance = one.variances[item] + other.variances[item];
    doubled += 4 * log_steps(variance + difference * difference) - 3 * log_steps(variance) - usual;
  }
  const float nats = static_cast<float>(doubled) * (Network::nats_per_log_step / 2 * Network::temper);
  const float length = static_cast<float>(one.features.size()) / Network::features;
  const float per_nat = LearnedCost::per_nat * std::sqrt(TrainingSet::longest_window / length);
  return std::floor(std::clamp(LearnedCost::zero + nats * per_nat, 0.0F, 65534.0F));
}

}  // namespace evo::jigsaw
