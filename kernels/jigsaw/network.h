// The network of the learned measure: its shape, and what it is trained on. docs/jigsaw-learning.md explains it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kernels/device/bits.h"

namespace evo::jigsaw {

// Luma and two chromas about zero, in sixteenths of a level.
struct alignas(8) Pixel {
  static constexpr float per_level = 16;

  std::int16_t colours[3];
};

// The pixels along a side of a piece, or along a cut through it.
struct Strip {
  std::int32_t first;   // the pixel on the edge at the first place
  std::int32_t along;   // from a pixel to that of the next place
  std::int32_t inward;  // and to the one behind it
  std::int32_t piece;
  std::int8_t depth;     // how many lie in a line inward
  std::int8_t side;      // of the seam that it would make
  std::int8_t notes[2];  // what else the network is told of it, in sixteenths
};

// Two strips that truly meet: a side east or south, and the one that faces it.
struct Example {
  Strip first;
  Strip second;
};

// An input of the network at a place: the mean of one colour over a box of pixels, less that of the place's own.
struct Tap {
  std::int8_t colour;
  std::uint8_t near, far;  // the box reaches inward from the one to just before the other
  std::int8_t back, on;    // and along the seam from the one to the other
};

// Every layer is a convolution along the seam, of three places and 32 channels, so a warp has a lane to a channel.
struct Network {
  static constexpr int channels = 32;
  static constexpr int span = 3;
  static constexpr int hidden_layers = 2;

  // A matrix has a row for each place and channel that it reads. After the hidden layers' come the output's, and
  // the shortcut's, which leads straight from the inputs to the outputs.
  static constexpr int matrix_rows = span * channels;
  static constexpr int matrix_size = matrix_rows * channels;
  static constexpr int output = hidden_layers, shortcut = output + 1, matrices = shortcut + 1;
  static constexpr int weights = matrices * matrix_size;

  // The inputs are the taps, the place's own colour, the strip's notes, and the constant one.
  // Hidden layers keep that last channel, and so need no biases.
  static constexpr int taps = 26;
  static constexpr int own_colour = taps, notes = own_colour + 3;
  static constexpr int one = channels - 1;
  static constexpr float tap_unit = 64, colour_unit = 256;  // in levels

  // The outputs are features, which should agree across a true seam, and then the logarithms of their variances.
  // The last feature's variance is fixed, and in its stead comes a cost for the side as a whole.
  static constexpr int features = channels / 2;
  static constexpr int colour_features = 6;  // these are corrections to the place's own colours
  static constexpr int even_features = 11;   // the rest change sign in a mirror, as a slope does
  static constexpr float feature_unit = 32;  // in levels
  static constexpr float usual_log_variance = 5, log_variance_unit = 2, most_log_variance = 14;
  static constexpr float least_variance = 0.05F;
  static constexpr float side_cost_unit = 8;

  // Neighbouring places and features say much the same, so each counts for this share of its log-likelihood.
  static constexpr float temper = 0.08F;

  // A logarithm to base two, by the bits of a float. It is within 0.09, and its sums are those of integers.
  static constexpr int log_shift = 17;
  static constexpr int log_of_one = 0x3F800000 >> log_shift;
  static constexpr float nats_per_log_step = 0.693147F / (1 << (23 - log_shift));
};

inline constexpr std::array<Tap, Network::taps> network_taps{{
    {0, 1, 2, 0, 0},   {0, 2, 3, 0, 0},   {0, 3, 4, 0, 0},   {0, 4, 6, 0, 0},   {0, 6, 8, 0, 0},
    {0, 8, 11, 0, 0},  {0, 11, 16, 0, 0}, {0, 16, 24, 0, 0}, {0, 24, 40, 0, 0}, {1, 1, 2, 0, 0},
    {1, 2, 4, 0, 0},   {1, 4, 8, 0, 0},   {2, 1, 2, 0, 0},   {2, 2, 4, 0, 0},   {2, 4, 8, 0, 0},
    {0, 0, 1, -1, -1}, {0, 0, 1, 1, 1},   {1, 0, 1, -1, 1},  {2, 0, 1, -1, 1},  {0, 0, 3, -4, 4},
    {1, 0, 3, -4, 4},  {2, 0, 3, -4, 4},  {0, 1, 4, -4, -2}, {0, 1, 4, 2, 4},   {0, 4, 8, -4, -2},
    {0, 4, 8, 2, 4},
}};

// All that the learned measure needs of a puzzle.
struct TrainingSet {
  static constexpr int batch = 64;  // examples in a step, each of which must be told from the others
  static constexpr int longest_window = 24;

  std::vector<Pixel> pixels;
  std::vector<Strip> sides;       // by pose and side
  std::vector<Example> examples;  // a batch for each step, all of one axis
  int window = 0;                 // the places in an example's strips

  [[nodiscard]] int steps() const { return static_cast<int>(examples.size()) / batch; }
};

// A learned cost as a raw one: 16 bits that rise evenly. The places of a long seam are far from independent.
struct LearnedCost {
  static constexpr float zero = 32768;
  static constexpr float per_nat = 16;
  static constexpr int eighths = 12;  // of a final cost, to each unit by which a raw one exceeds its rivals
};

std::vector<float> initial_weights();

}  // namespace evo::jigsaw
