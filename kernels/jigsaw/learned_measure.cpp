// The learned measure's memory, its first weights, and the schedule of its training.
#include "kernels/jigsaw/learned_measure.h"

#include <chrono>

#include "kernels/device/math.h"

namespace evo::jigsaw {

// The hidden layers start at random. The outputs start as the places' own colours, their nearest taps, and a
// little noise, without which a feature that is zero everywhere would have no gradient.
std::vector<float> initial_weights() {
  constexpr float hidden_spread = 0.2F, output_spread = 0.02F, shortcut_spread = 0.05F;
  std::vector<float> weights(Network::weights);
  for (int index = 0; index < Network::weights; ++index) {
    const int matrix = index / Network::matrix_size;
    const int input = index / Network::channels % Network::channels, output = index % Network::channels;
    const float spread = matrix < Network::output                                ? hidden_spread
                         : output >= Network::features || input >= Network::taps ? 0
                         : matrix == Network::output                             ? output_spread
                                                                                 : shortcut_spread;
    weights[index] = spread * (static_cast<float>(hash(0, index) >> 8) * 0x1p-23F - 1);
  }
  return weights;
}

LearnedMeasure::LearnedMeasure(Device& device, const Borders& borders)
    : device_(device),
      window_(borders.training->window),
      steps_(borders.training->steps()),
      pixels_(named("pixels"), borders.training->pixels),
      taps_(named("taps"), std::vector(network_taps.begin(), network_taps.end())),
      sides_(named("strips"), borders.training->sides),
      examples_(named("examples"), borders.training->examples),
      weights_(named("weights"), initial_weights()),
      reversed_(named("reversed weights"), Network::weights),
      moments_(named("moments"), std::size_t{2} * Network::weights),
      layers_(named("layers"), std::size_t{TrainingMemory::strips} * Layers::with_errors * Layers::pitch(window_)),
      embedded_(named("embeddings"),
                Network::channels * larger<std::size_t>(borders.perimeter.start(borders.poses, east),
                                                        TrainingMemory::strips * window_)),
      side_costs_(named("costs of sides"), larger<std::size_t>(sides_.size(), TrainingMemory::strips)),
      costs_(named("costs of a batch"), std::size_t{TrainingSet::batch} * TrainingSet::batch),
      normalisers_(named("normalisers"), TrainingMemory::strips),
      gradients_(named("gradients"), std::size_t{TrainingMemory::parts} * Network::weights) {}

// The rate rises over the first steps, and falls evenly to nothing.
AdamStep LearnedMeasure::next_step() {
  constexpr float peak_rate = 0.006F, warm_up = 20;
  const auto step = static_cast<float>(step_++);
  first_bias_ *= AdamStep::first_decay;
  second_bias_ *= AdamStep::second_decay;
  return {peak_rate * smaller((step + 1) / warm_up, 1.0F) * (1 - step / static_cast<float>(steps_)),
          1 / (1 - first_bias_), 1 / (1 - second_bias_)};
}

bool LearnedMeasure::train(double seconds) {
  if (step_ == 0) {
    for (Buffer<float>* buffer : {&reversed_, &moments_, &layers_}) buffer->zero();
  }
  // A GPU is given several steps at a time, so that it need not wait for the host.
  const int steps_together = device_.info().backend == Backend::cuda ? 32 : 1;
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  while (step_ < steps_) {
    const TrainingMemory memory{view(),
                                examples_.data() + std::ptrdiff_t{step_} * TrainingSet::batch,
                                window_,
                                layers_.data(),
                                {embedded_.data(), side_costs_.data()},
                                costs_.data(),
                                normalisers_.data(),
                                gradients_.data(),
                                weights_.data(),
                                reversed_.data(),
                                moments_.data()};
    EVO_DISPATCH(train_step, device_, memory, next_step());
    if (step_ % steps_together != 0) continue;
    device_.wait();
    if (std::chrono::steady_clock::now() >= end) break;
  }
  return step_ == steps_;
}

void LearnedMeasure::add_stages(const Seams& seams, Stages& stages) {
  EVO_DISPATCH(add_learned_stages, device_, view(), sides_.data(), {embedded_.data(), side_costs_.data()}, seams,
               stages);
}

}  // namespace evo::jigsaw
