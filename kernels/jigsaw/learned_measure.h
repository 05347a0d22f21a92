// Training the learned measure on a device, and filling a table of seams with it.
#pragma once

#include "kernels/device/buffer.h"
#include "kernels/device/stages.h"
#include "kernels/jigsaw/seams.h"

namespace evo::jigsaw {

// What a kernel needs to run the network.
struct NetworkView {
  const Pixel* pixels;
  const Tap* taps;
  const float* weights;
};

// A strip's values in each layer: a row of channels for each place, between two rows of zeros.
struct Layers {
  static constexpr int rows_together = 8;  // a product may write up to a multiple of this
  static constexpr int forward = Network::hidden_layers + 3;
  static constexpr int with_errors = forward + Network::hidden_layers;

  float* first;
  int length;

  EVO_BOTH static int pitch(int length) {
    return (divide_up(length, rows_together) * rows_together + 2) * Network::channels;
  }

  [[nodiscard]] EVO_BOTH float* inputs() const { return at(0); }
  [[nodiscard]] EVO_BOTH float* read_by(int matrix) const {
    return at(matrix == Network::shortcut ? 0 : 1 + matrix);
  }
  [[nodiscard]] EVO_BOTH float* outputs() const { return at(forward - 1); }

  // The loss's derivatives by what a matrix writes. Those by the outputs take the outputs' place.
  [[nodiscard]] EVO_BOTH float* errors(int matrix) const {
    return matrix >= Network::output ? outputs() : at(forward + matrix);
  }

 private:
  [[nodiscard]] EVO_BOTH float* at(int index) const { return first + index * pitch(length) + Network::channels; }
};

// A side as the network sees it. The arrays are by place and feature.
struct Embedding {
  float* features;
  float* variances;
  int* cost;
};

struct Embeddings {
  float* values;
  int* costs;

  // For the side of that number, which follows so many places.
  [[nodiscard]] EVO_BOTH Embedding of(std::size_t side, std::size_t places_before, int length) const {
    float* const features = values + places_before * Network::channels;
    return {features, features + length * Network::features, costs + side};
  }
};

// Where the kernels of a step find their memory. Its strips are numbered: the batch's firsts, then its seconds.
struct TrainingMemory {
  static constexpr int batch = TrainingSet::batch;
  static constexpr int strips = 2 * batch;
  static constexpr int strips_in_a_part = 8;  // gradients are summed in parts, and then the parts in order
  static constexpr int parts = strips / strips_in_a_part;

  NetworkView network;
  const Example* examples;  // of this step
  int window;
  float* layers;
  Embeddings embeddings;
  float* costs;        // by first and second
  float* normalisers;  // by strip: the logarithm of the sum of e^-cost over its candidates
  float* gradients;    // by part and weight
  float* weights;
  float* reversed;  // each matrix, arranged to lead from the errors of its outputs to those of its inputs
  float* moments;   // Adam's two for each weight
};

struct AdamStep {
  static constexpr float first_decay = 0.9F, second_decay = 0.98F;

  float rate;
  float first_unbiased, second_unbiased;  // factors on the moments, which start from zero
};

template <Backend>
void train_step(Device& device, const TrainingMemory& memory, AdamStep step);

// Fills the dense tables of `seams` with raw costs.
template <Backend>
void add_learned_stages(Device& device, const NetworkView& network, const Strip* strips, Embeddings embeddings,
                        const Seams& seams, Stages& stages);

class LearnedMeasure : public BufferOwner {
 public:
  LearnedMeasure(Device& device, const Borders& borders);

  // Once the buffers are allocated: works for about `seconds`, and says whether training has ended.
  bool train(double seconds);

  void add_stages(const Seams& seams, Stages& stages);

  [[nodiscard]] const Buffer<float>& weights() const { return weights_; }

 private:
  [[nodiscard]] NetworkView view() const { return {pixels_.data(), taps_.data(), weights_.data()}; }
  [[nodiscard]] AdamStep next_step();

  Device& device_;
  int window_;
  int steps_;
  int step_ = 0;
  float first_bias_ = 1, second_bias_ = 1;

  Buffer<Pixel> pixels_;
  Buffer<Tap> taps_;
  Buffer<Strip> sides_;
  Buffer<Example> examples_;
  Buffer<float> weights_;
  Buffer<float> reversed_;
  Buffer<float> moments_;
  Buffer<float> layers_;
  Buffer<float> embedded_;  // of a batch, and afterwards of every side
  Buffer<int> side_costs_;
  Buffer<float> costs_;
  Buffer<float> normalisers_;
  Buffer<float> gradients_;
};

}  // namespace evo::jigsaw
