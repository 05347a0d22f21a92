// A running population, as the host sees it.
#pragma once

#include <cstring>
#include <functional>
#include <map>
#include <string_view>
#include <vector>

#include "kernels/device/buffer.h"
#include "kernels/evolution/share.h"
#include "kernels/evolution/summary.h"

namespace evo {

// An individual, copied to the host.
struct Elite {
  Cost cost = no_cost;
  std::vector<std::byte> genome;
  std::vector<std::byte> evidence;  // hints with which the plain rules confirm the cost quickly; often empty

  template <class Gene>
  [[nodiscard]] std::vector<Gene> genes() const {
    return unpack<Gene>(genome);
  }

  template <class T>
  static std::vector<T> unpack(const std::vector<std::byte>& bytes) {
    std::vector<T> items(bytes.size() / sizeof(T));
    if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(T));
    return items;
  }

  template <class T>
  static std::vector<std::byte> pack(const std::vector<T>& items) {
    const auto bytes = std::as_bytes(std::span(items));
    return {bytes.begin(), bytes.end()};
  }
};

// What a search for rare results has seen, the finished jobs of this generation included.
struct Census {
  std::string unit;  // what its evaluations are: "placements"
  std::uint64_t evaluations = 0;
  std::map<Cost, std::uint64_t> costs;  // how many jobs ended with each
  std::map<int, std::uint64_t> depths;  // how many partial results reached each of the last few
  double evaluations_to_gain = 0;       // the expected wait for a better best; 0 if there is no telling
  std::optional<double> share_done{};   // of a search that has an end
};

// How far one call to advance() may go.
struct Slice {
  double seconds = 0.05;  // an aim; the least is one round of jobs
  std::uint64_t generations = never;
  StopRules stops{};
};

// A search takes no memory until it is allocated. Its life is: construct, allocate(), overwrite the saved buffers
// if resuming, then advance(). Between any two slices, the saved buffers are a checkpoint.
//
// Ranks that share a search each make their own, and all call advance() together. They end each slice with the
// same summary, `best_so_far` aside, and the first has the finds of all. No other call involves the others.
class Search : public BufferOwner {
 public:
  // With no `ranks`, it is alone.
  explicit Search(Device& device, Ranks* ranks = nullptr, std::uint32_t islands = 1);

  [[nodiscard]] Device& device() const { return device_; }
  [[nodiscard]] Ranks& ranks() const { return ranks_; }
  [[nodiscard]] const Share& islands() const { return islands_; }  // this rank's

  // Device memory in all: the buffers, and the scratch of the teams that run at once.
  [[nodiscard]] std::size_t bytes_needed();

  // Throws DeviceError, before taking anything, if the device has too little memory.
  void allocate();

  // Returns when the slice is over, or sooner if every instance has met a stop rule. It may end within a
  // generation, or before the first.
  virtual void advance(const Slice& slice) = 0;

  // One for each instance. The first call to advance() must have been made.
  [[nodiscard]] virtual std::vector<Summary> summaries() = 0;

  // False until advance() has made the work buffers. A resumed search has a `best_so_far` before then.
  [[nodiscard]] virtual bool ready() const { return true; }

  // The individual whose cost is `best_so_far`, which must not be no_cost. The search must be ready.
  [[nodiscard]] virtual Elite best(std::uint32_t instance) = 0;

  // Results worth keeping beside the best, found since the last call; one may come more than once.
  [[nodiscard]] virtual std::vector<Elite> take_finds() { return {}; }

  [[nodiscard]] virtual std::optional<Census> census() { return std::nullopt; }

  // Whether it has shown that no better result exists, and so does nothing more.
  [[nodiscard]] virtual bool is_exhausted() const { return false; }

  // By cost: the chance of that cost or a lower one, given so much more work. Empty if there is no telling.
  [[nodiscard]] virtual std::map<Cost, double> chances_within(double /*evaluations*/,
                                                              std::uint64_t /*generations*/) {
    return {};
  }

  // Whether a checkpoint holds the work of a generation that has not ended.
  [[nodiscard]] virtual bool saves_within_generations() const { return false; }

  // For a search of one instance.
  [[nodiscard]] Summary summary() { return summaries().front(); }

  // Advances until every instance has met a stop rule, or it is exhausted.
  void run_until(const StopRules& stops);

 protected:
  [[nodiscard]] virtual std::size_t scratch_bytes() const { return 0; }

 private:
  Device& device_;
  Ranks& ranks_;
  Share islands_;
};

}  // namespace evo
