// The device-wide primitives against the standard library.
#include <algorithm>
#include <numeric>

#include "kernels/device/bits.h"
#include "kernels/device/buffer.h"
#include "tests/support/devices.h"

namespace evo {
namespace {

constexpr std::array sizes{1U, 7U, 32U, 65U, 1000U, 33'001U};

std::vector<std::uint64_t> random_words(std::uint32_t count, std::uint64_t mask) {
  std::vector<std::uint64_t> words(count);
  for (std::uint32_t i = 0; i < count; ++i) words[i] = hash64(count, i) & mask;
  return words;
}

template <class... Buffers>
void allocate(Device& device, Buffers&... buffers) {
  (buffers.allocate(device), ...);
}

EVO_SUITE_ON_EVERY_DEVICE(Primitives);

TEST_P(Primitives, SortIsStable) {
  for (const std::uint32_t count : sizes) {
    for (const std::uint64_t mask : {0x7UL, 0xF0FFUL}) {
      const auto words = random_words(count, mask);
      std::vector<std::uint32_t> order(count);
      std::iota(order.begin(), order.end(), 0);
      Buffer<std::uint64_t> keys(words);
      Buffer<std::uint32_t> values(order);
      Buffer<std::uint64_t> spare_keys(count);
      Buffer<std::uint32_t> spare_values(count);
      WorkspaceBuffer space(device(), count);
      allocate(device(), keys, values, spare_keys, spare_values, space);
      const Pairs sorted = device().sort({keys.data(), values.data()}, {spare_keys.data(), spare_values.data()},
                                         count, 16, space.get());
      std::ranges::stable_sort(order, {}, [&](std::uint32_t i) { return words[i]; });
      EXPECT_EQ((sorted.values == values.data() ? values : spare_values).read(), order) << count << " " << mask;
      EXPECT_TRUE(std::ranges::is_sorted((sorted.keys == keys.data() ? keys : spare_keys).read()));
    }
  }
}

TEST_P(Primitives, ScanAndSumWrapAround) {
  for (const std::uint32_t count : sizes) {
    auto words = random_words(count, no_key<std::uint64_t>);
    Buffer<std::uint64_t> items(words);
    Buffer<std::uint64_t> total(1);
    WorkspaceBuffer space(device(), count);
    allocate(device(), items, total, space);
    device().sum(items.data(), count, total.data(), space.get());
    device().exclusive_sum(items.data(), count, space.get());
    EXPECT_EQ(total.read().front(), std::reduce(words.begin(), words.end()));
    std::exclusive_scan(words.begin(), words.end(), words.begin(), std::uint64_t{0});
    EXPECT_EQ(items.read(), words) << count;
  }
}

TEST_P(Primitives, SelectKeepsOrder) {
  for (const std::uint32_t count : sizes) {
    for (const std::uint64_t mask : {0x0UL, 0x1UL, 0xFFUL}) {
      const auto words = random_words(count, mask);
      std::vector<std::uint32_t> expected;
      for (std::uint32_t i = 0; i < count; ++i) {
        if (words[i] != 0) expected.push_back(i);
      }
      Buffer<std::uint8_t> flags(std::vector<std::uint8_t>(words.begin(), words.end()));
      Buffer<std::uint32_t> indices(count);
      Buffer<std::uint32_t> selected(1);
      WorkspaceBuffer space(device(), count);
      allocate(device(), flags, indices, selected, space);
      device().select(flags.data(), count, indices.data(), selected.data(), space.get());
      EXPECT_EQ(indices.read(0, selected.read().front()), expected) << count << " " << mask;
    }
  }
}

}  // namespace
}  // namespace evo
