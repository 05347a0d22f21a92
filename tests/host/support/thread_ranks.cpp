// Every call is one exchange, in which each rank sees what all have brought.
#include "tests/host/support/thread_ranks.h"

#include <gtest/gtest.h>

#include <atomic>
#include <barrier>
#include <thread>

namespace evo::test {
namespace {

struct Meeting {
  explicit Meeting(int count) : barrier(count), brought(count) {}

  std::barrier<> barrier;
  std::vector<std::string> brought;
  std::atomic<bool> broken_up = false;
};

class ThreadNetwork final : public Network {
 public:
  ThreadNetwork(Meeting& meeting, int rank)
      : Network(rank, static_cast<int>(meeting.brought.size())), meeting_(meeting) {}

  // A rank that leaves before the others, as by throwing, makes them throw.
  ~ThreadNetwork() override {
    meeting_.broken_up = true;
    meeting_.barrier.arrive_and_drop();
  }

  void gather_bytes(std::span<const std::byte> own, std::span<std::byte> all) override {
    for (std::size_t rank = 0; const std::string& bytes : exchange(own)) {
      take(bytes, all.subspan(rank++ * own.size(), own.size()));
    }
  }

  void broadcast(std::span<std::byte> bytes, int from) override { take(exchange(bytes)[from], bytes); }

  void add_up(std::span<std::uint64_t> counts) override {
    const std::vector<std::string> all = exchange(std::as_bytes(counts));
    std::ranges::fill(counts, 0);
    for (std::vector<std::uint64_t> theirs(counts.size()); const std::string& bytes : all) {
      take(bytes, std::as_writable_bytes(std::span(theirs)));
      for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += theirs[i];
    }
  }

  void pass_on(std::span<std::byte> bytes) override {
    take(exchange(bytes)[(rank() + count() - 1) % count()], bytes);
  }

  std::vector<std::string> collect(std::string_view own) override {
    std::vector<std::string> all = exchange(std::as_bytes(std::span(own)));
    if (!is_first()) all.clear();
    return all;
  }

  void set_patience(double /*seconds*/) override {}
  void raise_alarm(const std::string& /*message*/) override {}
  void abort(int /*status*/) override {}

 private:
  static void take(const std::string& bytes, std::span<std::byte> room) {
    if (bytes.size() != room.size()) throw std::logic_error("the ranks have made different calls");
    std::ranges::copy(std::as_bytes(std::span(bytes)), room.begin());
  }

  std::vector<std::string> exchange(std::span<const std::byte> own) {
    meeting_.brought[rank()] = std::string_view(reinterpret_cast<const char*>(own.data()), own.size());
    meeting_.barrier.arrive_and_wait();
    if (meeting_.broken_up) throw std::runtime_error("another rank has left");
    std::vector<std::string> all = meeting_.brought;
    meeting_.barrier.arrive_and_wait();
    return all;
  }

  Meeting& meeting_;
};

}  // namespace

void on_ranks(int count, const PuzzleKinds& kinds, const std::function<void(Cluster&)>& lead) {
  Meeting meeting(count);
  std::vector<std::jthread> others;
  for (int rank = 1; rank < count; ++rank) {
    others.emplace_back([&, rank] {
      try {
        for (Cluster cluster(std::make_unique<ThreadNetwork>(meeting, rank));
             serve(cluster, kinds) != Order::go_home;) {
        }
      } catch (const std::exception& error) {
        ADD_FAILURE() << "rank " << rank << ": " << error.what();
      }
    });
  }
  Cluster cluster(std::make_unique<ThreadNetwork>(meeting, 0));
  lead(cluster);
}

}  // namespace evo::test
