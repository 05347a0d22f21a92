// Sort, scan, select and reduce on CPU threads. Each cuts its items into a part per thread, totals the parts,
// and then lets each part write from its own starting point.
#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <utility>

#include "kernels/device/cpu/cpu_device.h"

namespace evo {
namespace {

constexpr std::uint32_t least_part = 1 << 14;  // fewer items are not worth waking a thread
constexpr std::uint32_t insertion_limit = 24;
constexpr int digit_bits = 8;

using Histogram = std::array<std::uint32_t, 1 << digit_bits>;

class Parts {
 public:
  Parts(CpuDevice& device, std::uint32_t items)
      : device_(device),
        items_(items),
        count_(std::clamp<std::uint32_t>(items / least_part, 1, device.info().units)) {}

  // An entry per part, in the workspace.
  template <class T>
  [[nodiscard]] std::span<T> table(Workspace workspace) const {
    return {reinterpret_cast<T*>(workspace.data), count_};
  }

  // Calls `work(part, its items)`.
  template <class Work>
  void each(Work work) const {
    device_.parallel_for({0, count_}, 1, [&](JobRange parts, int /*thread*/) {
      for (std::uint32_t part = parts.first; part < parts.last; ++part) {
        work(part, JobRange{start(part), start(part + 1)});
      }
    });
  }

 private:
  [[nodiscard]] std::uint32_t start(std::uint32_t part) const {
    return static_cast<std::uint32_t>(std::uint64_t{items_} * part / count_);
  }

  CpuDevice& device_;
  std::uint32_t items_;
  std::uint32_t count_;
};

// The bits in which some keys differ.
std::uint64_t varying_bits(const std::uint64_t* keys, JobRange items) {
  std::uint64_t varying = 0;
  for (std::uint32_t i = items.first; i < items.last; ++i) varying |= keys[i] ^ keys[items.first];
  return varying;
}

// The digit that starts at the highest varying bit.
struct Digit {
  explicit Digit(std::uint64_t varying) : shift(std::max(0, 64 - __builtin_clzll(varying) - digit_bits)) {}

  [[nodiscard]] std::uint32_t of(std::uint64_t key) const { return key >> shift & ((1U << digit_bits) - 1); }

  [[nodiscard]] Histogram count(const std::uint64_t* keys, JobRange items) const {
    Histogram counts{};
    for (std::uint32_t i = items.first; i < items.last; ++i) ++counts[of(keys[i])];
    return counts;
  }

  // `places` holds where each digit's items go, and ends as where they end.
  void deal(Pairs from, Pairs to, JobRange items, Histogram& places) const {
    for (std::uint32_t i = items.first; i < items.last; ++i) {
      const std::uint32_t place = places[of(from.keys[i])]++;
      to.keys[place] = from.keys[i];
      to.values[place] = from.values[i];
    }
  }

  int shift;
};

// `from` and `to` may be the same arrays.
void insertion_sort(Pairs from, Pairs to, JobRange items) {
  for (std::uint32_t i = items.first; i < items.last; ++i) {
    const std::uint64_t key = from.keys[i];
    const std::uint32_t value = from.values[i];
    std::uint32_t place = i;
    for (; place > items.first && to.keys[place - 1] > key; --place) {
      to.keys[place] = to.keys[place - 1];
      to.values[place] = to.values[place - 1];
    }
    to.keys[place] = key;
    to.values[place] = value;
  }
}

// A radix sort from the highest digit, which stops where keys are already told apart and soon works within the
// cache. `result` is `from` or `other`.
void radix_sort(Pairs from, Pairs other, Pairs result, JobRange items) {
  const std::uint64_t varying = items.size() > insertion_limit ? varying_bits(from.keys, items) : 0;
  if (varying == 0) {
    insertion_sort(from, result, items);
    return;
  }
  const Digit digit(varying);
  Histogram places = digit.count(from.keys, items);
  std::exclusive_scan(places.begin(), places.end(), places.begin(), items.first);
  digit.deal(from, other, items, places);
  // Neighbouring small buckets share one insertion sort.
  std::uint32_t unsorted = items.first;
  std::uint32_t start = items.first;
  for (const std::uint32_t end : places) {
    if (end - start > insertion_limit) {
      insertion_sort(other, result, {unsorted, start});
      radix_sort(other, from, result, {start, end});
      unsorted = end;
    }
    start = end;
  }
  insertion_sort(other, result, {unsorted, items.last});
}

// Turns each part's total into the sum of those before it, and returns the sum of all.
std::uint64_t starts_from_totals(std::span<std::uint64_t> totals) {
  std::uint64_t sum = 0;
  for (std::uint64_t& total : totals) sum += std::exchange(total, sum);
  return sum;
}

std::span<std::uint64_t> sum_parts(const Parts& parts, const std::uint64_t* items, Workspace workspace) {
  const auto totals = parts.table<std::uint64_t>(workspace);
  parts.each([&](std::uint32_t part, JobRange run) {
    totals[part] = std::reduce(items + run.first, items + run.last, std::uint64_t{0});
  });
  return totals;
}

}  // namespace

std::size_t CpuDevice::workspace_bytes(std::uint32_t /*count*/) const { return info().units * sizeof(Histogram); }

// The threads share the first digit, and then take a bucket each.
Pairs CpuDevice::sort(Pairs pairs, Pairs spare, std::uint32_t count, int /*key_bits*/, Workspace workspace) {
  if (info().units == 1 || count < 2 * least_part) {
    radix_sort(pairs, spare, pairs, {0, count});
    return pairs;
  }
  const std::uint64_t varying = varying_bits(pairs.keys, {0, count});
  if (varying == 0) return pairs;
  const Digit digit(varying);
  const Parts parts(*this, count);
  const auto places = parts.table<Histogram>(workspace);
  parts.each([&](std::uint32_t part, JobRange run) { places[part] = digit.count(pairs.keys, run); });
  std::uint32_t place = 0;
  for (std::size_t bucket = 0; bucket < Histogram().size(); ++bucket) {
    for (Histogram& part : places) place += std::exchange(part[bucket], place);
  }
  parts.each([&](std::uint32_t part, JobRange run) { digit.deal(pairs, spare, run, places[part]); });
  const Histogram& ends = places.back();
  parallel_for({0, 1U << digit_bits}, 1, [&](JobRange buckets, int /*thread*/) {
    for (std::uint32_t bucket = buckets.first; bucket < buckets.last; ++bucket) {
      radix_sort(spare, pairs, pairs, {bucket == 0 ? 0 : ends[bucket - 1], ends[bucket]});
    }
  });
  return pairs;
}

void CpuDevice::exclusive_sum(std::uint64_t* items, std::uint32_t count, Workspace workspace) {
  const Parts parts(*this, count);
  const auto starts = sum_parts(parts, items, workspace);
  starts_from_totals(starts);
  parts.each([&](std::uint32_t part, JobRange run) {
    std::uint64_t sum = starts[part];
    for (std::uint32_t i = run.first; i < run.last; ++i) sum += std::exchange(items[i], sum);
  });
}

void CpuDevice::select(const std::uint8_t* flags, std::uint32_t count, std::uint32_t* indices,
                       std::uint32_t* selected, Workspace workspace) {
  const Parts parts(*this, count);
  const auto starts = parts.table<std::uint64_t>(workspace);
  parts.each([&](std::uint32_t part, JobRange run) {
    starts[part] = run.size() - std::count(flags + run.first, flags + run.last, 0);
  });
  *selected = static_cast<std::uint32_t>(starts_from_totals(starts));
  parts.each([&](std::uint32_t part, JobRange run) {
    // Writing every index and keeping only the flagged ones needs no branch; the last flag ends the loop.
    const std::uint64_t end = part + 1 < starts.size() ? starts[part + 1] : *selected;
    std::uint32_t index = run.first;
    for (std::uint64_t place = starts[part]; place < end; ++index) {
      indices[place] = index;
      place += flags[index] != 0 ? 1 : 0;
    }
  });
}

void CpuDevice::sum(const std::uint64_t* items, std::uint32_t count, std::uint64_t* total, Workspace workspace) {
  *total = starts_from_totals(sum_parts(Parts(*this, count), items, workspace));
}

}  // namespace evo
