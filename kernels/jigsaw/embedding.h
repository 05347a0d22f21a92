// The network's forward pass, and the cost of a seam between two sides that it has embedded. The plain rules
// repeat these operations in the same order.
#pragma once

#include "kernels/device/lanes.h"
#include "kernels/device/math.h"
#include "kernels/device/team.h"
#include "kernels/jigsaw/learned_measure.h"

namespace evo::jigsaw {
inline namespace EVO_BUILD {

// A strip's team. Each of its warps takes a few places, with a lane to each channel.
using StripTeam = Team<512>;

// A few rows of a product of matrices, the second of which has a column for each lane.
template <int Rows>
class Products {
 public:
  // Adds `left[row * row_pitch + term * term_pitch]` times row `term` of `right`, term by term.
  EVO_DEVICE void add(const float* left, int row_pitch, int term_pitch, const float* right, int terms) {
    for (int term = 0; term < terms; ++term) {
      const Reals factor = load_reals(right + term * Network::channels);
      EVO_UNROLL
      for (int row = 0; row < Rows; ++row) sums_[row] += left[row * row_pitch + term * term_pitch] * factor;
    }
  }

  // The same for a convolution. The rows before and after a place's lie next to it, so its terms are contiguous.
  EVO_DEVICE void convolve(const float* place, const float* matrix) {
    add(place - Network::channels, Network::channels, 1, matrix, Network::matrix_rows);
  }

  EVO_DEVICE void store(float* first) const {
    EVO_UNROLL
    for (int row = 0; row < Rows; ++row) store_reals(first + row * Network::channels, sums_[row]);
  }

 private:
  Reals sums_[Rows]{};
};

// Calls `call(lane)` for the first lane of each of this thread's words.
template <class Call>
EVO_DEVICE void for_words(Team<Network::channels> warp, Call call) {
  for (int lane = warp.thread(); lane < Network::channels; lane += warp.threads * lane_count<Reals>) call(lane);
}

// Sets `to` to the sum of the convolutions that `terms(products, offset, lane)` adds.
template <class Terms>
EVO_DEVICE void convolve(StripTeam team, int length, float* to, Terms terms) {
  constexpr int rows = StripTeam::threads == 1 ? Layers::rows_together : 2;  // a GPU wants more warps at work
  team.for_each_warp(divide_up(length, rows), [&](auto warp, int group) {
    const int offset = group * rows * Network::channels;
    for_words(warp, [&](int lane) {
      Products<rows> products;
      terms(products, offset, lane);
      products.store(to + offset + lane);
    });
  });
}

// One of a strip's inputs, in levels.
EVO_DEVICE float tapped(const Pixel* pixels, const Strip& strip, int length, Tap tap, int place) {
  const auto at = [&](int along, int inward) -> int {
    return pixels[strip.first + along * strip.along + inward * strip.inward].colours[tap.colour];
  };
  const int far = smaller<int>(tap.far, strip.depth);
  if (far <= tap.near) return 0;
  int total = 0;
  for (int along = place + tap.back; along <= place + tap.on; ++along) {
    for (int inward = tap.near; inward < far; ++inward) total += at(smaller(larger(along, 0), length - 1), inward);
  }
  const int count = (tap.on - tap.back + 1) * (far - tap.near);
  return static_cast<float>(total - count * at(place, 0)) / (static_cast<float>(count) * Pixel::per_level);
}

EVO_DEVICE float own_colour(const Pixel* pixels, const Strip& strip, int place, int colour) {
  return static_cast<float>(pixels[strip.first + place * strip.along].colours[colour]) / Pixel::per_level;
}

// The shortcut reads the inputs as they are. The first layer reads their roots, so that faint detail counts.
EVO_DEVICE void read_inputs(StripTeam team, const NetworkView& network, const Strip& strip, const Layers& layers) {
  const int length = layers.length;
  float* const inputs = layers.inputs();
  float* const roots = layers.read_by(0);
  team.for_each(Network::channels * length, [&](int item) {
    const int channel = item / length, place = item % length;
    float input = 0.25F;
    if (channel < Network::taps) {
      input = tapped(network.pixels, strip, length, network.taps[channel], place) / Network::tap_unit;
    } else if (channel < Network::notes) {
      input = own_colour(network.pixels, strip, place, channel - Network::own_colour) / Network::colour_unit;
    } else if (channel != Network::one) {
      input = static_cast<float>(channel == Network::notes ? strip.notes[0] : strip.notes[1]) / 16;
    }
    inputs[place * Network::channels + channel] = input;
  });
  team.for_each(Network::channels * length, [&](int item) {
    roots[item] = 2 * inputs[item] / square_root(larger(inputs[item], -inputs[item]) + 0.0625F);
  });
}

EVO_DEVICE float sign_of_feature(const Strip& strip, int feature) {
  return feature >= Network::even_features && strip.side >= west ? -1 : 1;
}

// The rows round `layers` must be zero.
EVO_DEVICE void embed(StripTeam team, const NetworkView& network, const Strip& strip, const Layers& layers,
                      const Embedding& embedding) {
  constexpr int channels = Network::channels, features = Network::features;
  const int length = layers.length;
  const auto matrix = [&](int index, int lane) { return network.weights + index * Network::matrix_size + lane; };
  read_inputs(team, network, strip, layers);
  for (int layer = 0; layer < Network::hidden_layers; ++layer) {
    float* const hidden = layers.read_by(layer + 1);
    convolve(team, length, hidden, [&](auto& products, int offset, int lane) {
      products.convolve(layers.read_by(layer) + offset, matrix(layer, lane));
    });
    team.for_each((length + 1) * channels, [&](int item) {
      const float active = item % channels == Network::one ? 1 : larger(hidden[item], 0.0F);
      hidden[item] = item < length * channels ? active : 0;
    });
  }
  float* const outputs = layers.outputs();
  convolve(team, length, outputs, [&](auto& products, int offset, int lane) {
    products.convolve(layers.read_by(Network::output) + offset, matrix(Network::output, lane));
    products.convolve(layers.inputs() + offset, matrix(Network::shortcut, lane));
  });

  // Each variance's logarithm takes its output's place, as a part of the side's cost.
  team.for_each(length * features, [&](int item) {
    const int place = item / features, feature = item % features;
    float* const output = outputs + place * channels + feature;
    const float colour =
        feature < Network::colour_features ? own_colour(network.pixels, strip, place, feature % 3) : 0;
    embedding.features[item] = colour + *output * Network::feature_unit * sign_of_feature(strip, feature);
    embedding.variances[item] = feature == features - 1 ? 0 : output[features];
  });
  const int side_cost = team.sum(length * features, [&](int item) {
    const float output = outputs[item / features * channels + features + item % features];
    const float cost = item % features == features - 1 ? output * Network::side_cost_unit
                                                       : output * Network::log_variance_unit / -4;
    return static_cast<int>(cost * (2 / Network::nats_per_log_step));
  });
  team.for_each(length * features, [&](int item) {
    const float logarithm = Network::usual_log_variance + embedding.variances[item] * Network::log_variance_unit;
    embedding.variances[item] =
        exponential(smaller(logarithm, Network::most_log_variance)) + Network::least_variance;
  });
  team.once([&] { *embedding.cost = side_cost; });
}

// In nats. Each difference d of two features, whose variances add up to v, is taken to have Student's
// distribution, and costs 2 ln(1 + d²/v) + ½ ln v.
template <class Team>
EVO_DEVICE float learned_cost(Team team, int length, const Embedding& one, const Embedding& other) {
  constexpr auto usual = static_cast<int>((Network::usual_log_variance + 0.693147F) / Network::nats_per_log_step);
  const auto rough_log = [](float x) { return static_cast<int>(bits_of(x) >> Network::log_shift); };
  const int doubled = team.sum(length * Network::features, [&](int item) {
    const float difference = one.features[item] - other.features[item];
    const float variance = one.variances[item] + other.variances[item];
    return 4 * rough_log(variance + difference * difference) - 3 * rough_log(variance) -
           (Network::log_of_one + usual);
  });
  return static_cast<float>(doubled + *one.cost + *other.cost) *
         (Network::nats_per_log_step / 2 * Network::temper);
}

}  // namespace EVO_BUILD
}  // namespace evo::jigsaw
