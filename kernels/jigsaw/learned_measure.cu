// The kernels of the learned measure. A step of training embeds a batch of strips, and costs every first against
// every second. The loss is the cross-entropy with which each strip picks its partner; it is propagated back by
// hand, and Adam follows it. Every sum of floats is one thread's, in one order.
#include "kernels/jigsaw/learned_measure.h"

#include "kernels/device/launch.h"
#include "kernels/jigsaw/embedding.h"

namespace evo::jigsaw {
namespace {

struct TrainingKernel : TrainingMemory {
  [[nodiscard]] EVO_DEVICE Strip strip_of(int strip) const {
    return strip < batch ? examples[strip].first : examples[strip - batch].second;
  }
  [[nodiscard]] EVO_DEVICE Layers layers_of(int strip) const {
    return {layers + strip * Layers::with_errors * Layers::pitch(window), window};
  }
  [[nodiscard]] EVO_DEVICE Embedding embedding_of(int strip) const {
    return embeddings.of(strip, strip * window, window);
  }

  // A strip's candidates are numbered as their examples are.
  EVO_DEVICE static int candidate_of(int strip, int example) { return strip < batch ? batch + example : example; }
  [[nodiscard]] EVO_DEVICE float cost_of(int strip, int example) const {
    return strip < batch ? costs[strip * batch + example] : costs[example * batch + strip - batch];
  }
};

struct EmbedExample : TrainingKernel {
  static constexpr int team_width = StripTeam::width;

  EVO_DEVICE void operator()(StripTeam team, std::uint32_t job, Scratch /*scratch*/) const {
    const auto strip = static_cast<int>(job);
    embed(team, network, strip_of(strip), layers_of(strip), embedding_of(strip));
  }
};

// Two cuts through one piece may lie a pixel apart, so they are not each other's wrong answers.
struct CompareExamples : TrainingKernel {
  static constexpr int team_width = 32;
  static constexpr int together = Team<team_width>::threads == 1 ? batch : 2;
  static constexpr float never = 1e6;

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t job, Scratch /*scratch*/) const {
    const int first = static_cast<int>(job) * together / batch;
    for (int i = 0; i < together; ++i) {
      const int second = static_cast<int>(job) * together % batch + i;
      const bool rivals = first == second || examples[first].first.piece != examples[second].first.piece;
      const float cost =
          rivals ? learned_cost(team, window, embedding_of(first), embedding_of(batch + second)) : never;
      team.once([&] { costs[first * batch + second] = cost; });
    }
  }
};

struct NormaliseCandidates : TrainingKernel {
  static constexpr int team_width = 32;

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t job, Scratch /*scratch*/) const {
    constexpr float offset = 2e6, unit = 1 << 22;
    const auto strip = static_cast<int>(job);
    const float least =
        float_of(team.min(batch, [&](int example) { return bits_of(cost_of(strip, example) + offset); })) - offset;
    const int total = team.sum(
        batch, [&](int example) { return static_cast<int>(exponential(least - cost_of(strip, example)) * unit); });
    team.once([&] { normalisers[strip] = logarithm(static_cast<float>(total) / unit) - least; });
  }
};

// From the costs of a strip's seams back to the errors of each of its layers.
struct PropagateErrors : TrainingKernel {
  static constexpr int team_width = StripTeam::width;
  static constexpr int channels = Network::channels, features = Network::features;
  static constexpr int items = TrainingSet::longest_window * features;
  static constexpr float negligible = 0.01F;  // a wrong candidate that is less likely than this is left out

  [[nodiscard]] static std::uint32_t scratch_bytes() {
    return Scratch::bytes_for<float>(batch) + 2 * Scratch::bytes_for<float>(items);
  }

  EVO_DEVICE void operator()(StripTeam team, std::uint32_t job, Scratch scratch) const {
    const auto strip = static_cast<int>(job);
    const Layers own = layers_of(strip);
    find_output_errors(team, strip, scratch);
    for (int matrix = Network::output; matrix > 0; --matrix) {
      float* const errors = own.errors(matrix - 1);
      const float* const hidden = own.read_by(matrix);
      convolve(team, window, errors, [&](auto& products, int offset, int lane) {
        products.convolve(own.errors(matrix) + offset, reversed + matrix * Network::matrix_size + lane);
      });
      team.for_each((window + 1) * channels, [&](int item) {
        errors[item] = hidden[item] > 0 && item % channels != Network::one ? errors[item] : 0;
      });
    }
  }

 private:
  // How much the loss falls as a wrong seam's cost rises: its chance, as seen from either strip.
  [[nodiscard]] EVO_DEVICE float chance_of(int strip, int example) const {
    const float cost = cost_of(strip, example);
    const float chance =
        exponential(-cost - normalisers[strip]) + exponential(-cost - normalisers[candidate_of(strip, example)]);
    return example == strip % batch || chance < negligible ? 0 : chance;
  }

  // The true seam's cost should fall by as much as those of all the rivals of its two strips should rise.
  [[nodiscard]] EVO_DEVICE float pull_of_partner(StripTeam team, int strip) const {
    constexpr float unit = 1 << 20;
    const int partner = candidate_of(strip, strip % batch);
    const int total = team.sum(batch, [&](int example) {
      const auto share = [&](int chooser) {
        return chance_of(chooser, example) == 0 ? 0
                                                : exponential(-cost_of(chooser, example) - normalisers[chooser]);
      };
      return static_cast<int>((share(strip) + share(partner)) * unit);
    });
    return static_cast<float>(total) / unit;
  }

  EVO_DEVICE void find_output_errors(StripTeam team, int strip, Scratch scratch) const {
    float* const pulls = scratch.take<float>(batch);  // the loss's derivative by each seam's cost
    float* const by_feature = scratch.take<float>(items);
    float* const by_variance = scratch.take<float>(items);
    const float partners_pull = pull_of_partner(team, strip);
    team.for_each(batch, [&](int example) {
      pulls[example] = example == strip % batch ? partners_pull : -chance_of(strip, example);
    });
    team.for_each(window * features, [&](int item) { by_feature[item] = by_variance[item] = 0; });

    const Embedding own = embedding_of(strip);
    float all_pulls = 0;
    for (int example = 0; example < batch; ++example) {
      const float pull = pulls[example];
      if (pull == 0) continue;
      all_pulls += pull;
      const Embedding other = embedding_of(candidate_of(strip, example));
      team.for_each(window * features, [&](int item) {
        const float difference = own.features[item] - other.features[item];
        const float variance = own.variances[item] + other.variances[item];
        const float widened = variance + difference * difference;
        const float factor = pull / (variance * widened);
        by_feature[item] += factor * 4 * difference * variance;
        by_variance[item] += factor * (2 * variance - 1.5F * widened);
      });
    }

    float* const errors = layers_of(strip).outputs();
    const Strip pixels = strip_of(strip);
    team.for_each((window + 1) * features, [&](int item) {
      const int place = item / features, feature = item % features;
      float* const error = errors + place * channels + feature;
      error[0] = error[features] = 0;
      if (place == window) return;
      const float by_logarithm =
          by_variance[item] * (own.variances[item] - Network::least_variance) - all_pulls / 4;
      error[0] = by_feature[item] * Network::feature_unit * sign_of_feature(pixels, feature);
      error[features] = feature == features - 1 ? all_pulls * Network::side_cost_unit
                                                : by_logarithm * Network::log_variance_unit;
    });
  }
};

// A job is a few rows of one matrix, over one part of the batch.
struct SumGradients : TrainingKernel {
  static constexpr int team_width = Network::channels;
  static constexpr int rows = Team<team_width>::threads == 1 ? 8 : 2;
  static constexpr int jobs_in_a_part = Network::matrices * Network::matrix_rows / rows;

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t job, Scratch /*scratch*/) const {
    constexpr int channels = Network::channels;
    const int part = static_cast<int>(job / jobs_in_a_part),
              first_row = static_cast<int>(job % jobs_in_a_part) * rows;
    const int matrix = first_row / Network::matrix_rows, row = first_row % Network::matrix_rows;
    for_words(team, [&](int lane) {
      Products<rows> products;
      for (int strip = part * strips_in_a_part; strip < (part + 1) * strips_in_a_part; ++strip) {
        const Layers own = layers_of(strip);
        products.add(own.read_by(matrix) - channels + row, 1, channels, own.errors(matrix) + lane, window);
      }
      products.store(gradients + part * Network::weights + first_row * channels + lane);
    });
  }
};

struct UpdateWeight : TrainingKernel {
  AdamStep step;

  EVO_DEVICE void operator()(std::uint32_t index) const {
    constexpr int channels = Network::channels;
    constexpr float least_spread = 1e-3F;
    float gradient = 0;
    EVO_UNROLL
    for (int part = 0; part < parts; ++part) gradient += gradients[part * Network::weights + index];
    float& mean = moments[index];
    float& square = moments[Network::weights + index];
    mean = AdamStep::first_decay * mean + (1 - AdamStep::first_decay) * gradient;
    square = AdamStep::second_decay * square + (1 - AdamStep::second_decay) * (gradient * gradient + 1e-20F);
    weights[index] -=
        step.rate * mean * step.first_unbiased / (square_root(square * step.second_unbiased) + least_spread);

    const std::uint32_t output = index % channels, input = index / channels % channels;
    const std::uint32_t matrix = index / Network::matrix_size,
                        place = index / (channels * channels) % Network::span;
    reversed[((matrix * Network::span + Network::span - 1 - place) * channels + output) * channels + input] =
        weights[index];
  }
};

struct SideKernel {
  Embeddings embeddings;
  Perimeter perimeter;

  [[nodiscard]] EVO_DEVICE Embedding embedding_of(std::uint32_t pose, int side) const {
    return embeddings.of(pose * sides + side, perimeter.start(pose, side), perimeter.length(side));
  }
};

struct EmbedSide : SideKernel {
  static constexpr int team_width = StripTeam::width;

  NetworkView network;
  const Strip* strips;

  [[nodiscard]] std::uint32_t scratch_bytes() const {
    return Scratch::bytes_for<float>(Layers::forward * Layers::pitch(larger(perimeter.height, perimeter.width)));
  }

  EVO_DEVICE void operator()(StripTeam team, std::uint32_t job, Scratch scratch) const {
    const int side = static_cast<int>(job % sides), length = perimeter.length(side);
    const int floats = Layers::forward * Layers::pitch(length);
    const Layers layers{scratch.take<float>(floats), length};
    team.fill(layers.first, floats, 0);
    embed(team, network, strips[job], layers, embedding_of(job / sides, side));
  }
};

// Fills a square of one axis's table, whose embeddings stay in the cache.
struct CompareEmbeddings : SideKernel {
  static constexpr int team_width = 32;
  static constexpr std::uint32_t square = 8;

  Seams seams;
  int axis;
  Divisor by_squares;

  EVO_DEVICE void operator()(Team<team_width> team, std::uint32_t job, Scratch /*scratch*/) const {
    const std::uint32_t top = by_squares.quotient(job) * square, left = by_squares.remainder(job) * square;
    const int length = perimeter.length(axis);
    const float per_nat =
        LearnedCost::per_nat * square_root(TrainingSet::longest_window / static_cast<float>(length));
    for (std::uint32_t first = top; first < smaller(top + square, seams.first_blank); ++first) {
      for (std::uint32_t second = left; second < smaller(left + square, seams.first_blank); ++second) {
        const float cost =
            learned_cost(team, length, embedding_of(first, axis), embedding_of(second, opposite(axis)));
        const auto raw =
            static_cast<std::uint16_t>(smaller(larger(LearnedCost::zero + cost * per_nat, 0.0F), 65534.0F));
        team.once([&] { seams.costs[seams.index(axis, first, second)] = raw; });
      }
    }
  }
};

}  // namespace

template <>
void train_step<this_backend>(Device& device, const TrainingMemory& memory, AdamStep step) {
  constexpr std::uint32_t strips = TrainingMemory::strips, batch = TrainingMemory::batch;
  run_jobs(device, {0, strips}, EmbedExample{{memory}});
  run_jobs(device, {0, batch * batch / CompareExamples::together}, CompareExamples{{memory}});
  run_jobs(device, {0, strips}, NormaliseCandidates{{memory}});
  run_jobs(device, {0, strips}, PropagateErrors{{memory}});
  run_jobs(device, {0, TrainingMemory::parts * SumGradients::jobs_in_a_part}, SumGradients{{memory}});
  for_each(device, Network::weights, UpdateWeight{{memory}, step});
}

template <>
void add_learned_stages<this_backend>(Device& device, const NetworkView& network, const Strip* strips,
                                      Embeddings embeddings, const Seams& seams, Stages& stages) {
  const auto add = [&](std::uint32_t jobs, auto kernel) {
    stages.add(jobs, kernel.team_width, [&device, kernel](JobRange range) { run_jobs(device, range, kernel); });
  };
  const SideKernel common{embeddings, seams.profiles.perimeter};
  const std::uint32_t squares = divide_up(seams.first_blank, CompareEmbeddings::square);
  add(seams.first_blank * sides, EmbedSide{common, network, strips});
  for (const int axis : {east, south})
    add(squares * squares, CompareEmbeddings{common, seams, axis, Divisor(squares)});
}

}  // namespace evo::jigsaw
