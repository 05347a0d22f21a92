// The list is read a part at a time, on all threads. Puzzles of one shape then become instances of one search.
#include "host/commands/jigsaw_list.h"

#include <fmt/format.h>

#include "host/cluster/rank_device.h"
#include "host/commands/jigsaw_options.h"
#include "host/commands/lists.h"
#include "host/process/signals.h"
#include "host/run/verify.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/files.h"
#include "puzzles/common/wording.h"
#include "puzzles/jigsaw/puzzle.h"

namespace evo::jigsaw {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t puzzles_in_a_part = 32;

struct Entry {
  std::string name;
  fs::path output;
  std::function<Instance(const Warn&)> read;
};

struct Member {
  RunOptions options{};
  std::vector<std::string> messages{};
  std::unique_ptr<Jigsaw> puzzle{};  // null if it could not be read
  std::optional<Outcome> outcome{};
  Plan plan{};
};

struct ItemHead {
  Accuracy accuracy;  // negative if there is none
  std::int64_t status;
};

// An item is its head, and the transcript of its result. The rank that solves a puzzle writes its picture.
class JigsawList final : public BatchWork {
 public:
  JigsawList(std::span<const Entry> entries, ListRun& list) : entries_(entries), list_(list) {}

  ExitStatus run() {
    list_.run(*this, sizeof(ItemHead));
    if (scored_ > 1) {
      const std::string mean =
          fmt::format("mean accuracy of {} puzzles: {:.2f}% of neighbours, {:.2f}% of pieces in place", scored_,
                      100 * total_.neighbour / scored_, 100 * total_.direct / scored_);
      options_.json ? tell(mean) : print(mean + '\n');
    }
    return worst_;
  }

 private:
  [[nodiscard]] std::size_t size() const override { return entries_.size(); }
  [[nodiscard]] std::size_t part_size() const override { return puzzles_in_a_part; }

  void solve(std::size_t first, std::span<BatchItem> items) override {
    std::vector<Member> part(items.size());
    threads_.for_each(part.size(), [&](std::size_t i) {
      if (!items[i].finished) part[i] = read(entries_[first + i]);
    });
    if (!device_) device_ = open_device(options_, core_seconds(part) * size() / part.size());
    for (std::size_t i = 0; i < part.size(); ++i) {
      Member& member = part[i];
      if (items[i].finished || (!member.outcome && stop_signal() != 0)) continue;
      if (member.puzzle && !member.outcome) evolve(joinable(std::span(part).subspan(i)));
      const Transcript transcript;
      for (const std::string& message : member.messages) tell(message);
      const ExitStatus status = member.puzzle ? show(member) : ExitStatus::bad_input;
      const auto accuracy =
          member.outcome && member.outcome->best ? member.puzzle->accuracy(*member.outcome->best) : std::nullopt;
      items[i].set(
          item_bytes(ItemHead{accuracy.value_or(Accuracy{-1, -1}), static_cast<int>(status)}, transcript.bytes()),
          !member.outcome || member.outcome->ending != Ending::signal);
    }
  }

  void take(std::size_t /*first*/, std::span<const BatchItem> items) override {
    for (const BatchItem& item : items) {
      if (item.bytes.empty()) continue;
      const auto [head, transcript] = item_fields<ItemHead>(item);
      Transcript::replay(transcript);
      worst_ = std::max(worst_, static_cast<ExitStatus>(head.status));
      if (head.accuracy.neighbour < 0) continue;
      total_ = {total_.neighbour + head.accuracy.neighbour, total_.direct + head.accuracy.direct};
      ++scored_;
    }
  }

  [[nodiscard]] Member read(const Entry& entry) const {
    Member member{options_};
    member.options.input = entry.name;
    member.options.output = entry.output;
    try {
      auto puzzle =
          std::make_unique<Jigsaw>(entry.read([&](std::string_view line) { member.messages.emplace_back(line); }));
      member.plan = in_context(entry.name, [&] { return make_plan(*puzzle, member.options, *open_cpu(1)); });
      member.puzzle = std::move(puzzle);
    } catch (const InputError& error) {
      member.messages.emplace_back(error.what());
    }
    return member;
  }

  static double core_seconds(const std::vector<Member>& part) {
    double seconds = 0;
    for (const Member& member : part) {
      if (member.puzzle) seconds += member.puzzle->core_seconds(member.plan.settings, member.plan.budget);
    }
    return seconds;
  }

  // The first, and those that can share its search.
  static std::vector<Member*> joinable(std::span<Member> members) {
    const Member& first = members.front();
    std::vector<Member*> group{&members.front()};
    for (Member& other : members.subspan(1)) {
      if (other.puzzle && !other.outcome && other.plan.settings == first.plan.settings &&
          other.plan.budget == first.plan.budget && first.puzzle->can_join(*other.puzzle, first.plan.settings)) {
        group.push_back(&other);
      }
    }
    return group;
  }

  // For as many of the group as the device has room for.
  std::unique_ptr<Search> search_for(std::vector<Member*>& group) const {
    for (;; group.resize(group.size() / 2)) {
      std::vector<const Jigsaw*> puzzles(group.size());
      std::ranges::transform(group, puzzles.begin(), [](const Member* member) { return member->puzzle.get(); });
      auto search = Jigsaw::make_joint_search(*device_, puzzles, group.front()->plan.settings);
      if (group.size() == 1 || search->bytes_needed() <= device_->free_bytes() / 2) return search;
    }
  }

  // Puzzles that are solved together share their time equally.
  void evolve(std::vector<Member*> group) const {
    const Stopwatch clock;
    const double cpu_before = cpu_seconds();
    const Plan& plan = group.front()->plan;
    const Stops stops(plan.budget, group.front()->puzzle->scale(plan.settings));
    const std::unique_ptr<Search> search = search_for(group);
    if (!options_.quiet) {
      tell(fmt::format("jigsaw on {}: {} at once, seed {}, population {} each", readable_device(device_->info()),
                       counted(group.size(), "puzzle"), plan.settings.seed, plan.settings.population));
    }
    search->allocate();
    const std::vector<Summary> summaries = advance_instances(*search, stops.rules(), [&] {
      return stop_signal() != 0 || clock.seconds() >= plan.budget.seconds.value_or(HUGE_VAL);
    });

    const double seconds = clock.seconds() / group.size(), spent = (cpu_seconds() - cpu_before) / group.size();
    for (std::uint32_t i = 0; i < group.size(); ++i) {
      Outcome& outcome = group[i]->outcome.emplace();
      outcome.plan = group[i]->plan;
      outcome.standing = {summaries[i], seconds, spent, seconds};
      outcome.ending = stops.met_by({summaries[i], clock.seconds()}).value_or(Ending::signal);
      if (summaries[i].best_so_far != no_cost) outcome.best = search->best(i);
      outcome.accepted = outcome.best && stops.accepts(outcome.best->cost);
    }
    threads_.for_each(group.size(), [&](std::size_t i) {
      if (const auto& best = group[i]->outcome->best)
        verify_find(*group[i]->puzzle, plan.settings, *search, *best);
    });
  }

  [[nodiscard]] ExitStatus show(Member& member) const {
    const Context context{*member.puzzle, *device_, member.options};
    Outcome& outcome = member.outcome.value();
    if (!options_.json) print(member.options.input + '\n');
    show_result(context, outcome);
    if (!outcome.disk_failure.empty()) throw DiskError(outcome.disk_failure);
    return judge_result(context, outcome);
  }

  std::span<const Entry> entries_;
  ListRun& list_;
  const RunOptions& options_ = list_.options();
  HostThreads threads_{options_.threads};
  ExitStatus worst_ = ExitStatus::done;
  Accuracy total_;
  int scored_ = 0;
  std::unique_ptr<Device> device_;
};

void check_list_options(const RunOptions& options) {
  if (options.runs > 1 || options.fill)
    throw InputError("--runs and --population fill are for one jigsaw, not for several");
}

ExitStatus solve_entries(const Command& command, const std::vector<Entry>& entries, const Paths& read,
                         const RunOptions& options) {
  Paths written;
  for (const Entry& entry : entries) written.push_back(entry.output);
  check_outputs(read, written);
  if (!options.output.empty()) make_folders(options.output);
  return ListRun::on_all_ranks(command, options, [&](ListRun& list) { return JigsawList(entries, list).run(); });
}

}  // namespace

ExitStatus solve_list(const Command& command, const std::vector<fs::path>& inputs, const Source& source,
                      const RunOptions& options) {
  check_list_options(options);
  Paths read = inputs;
  std::vector<Entry> entries;
  for (const fs::path& input : inputs) {
    Source own = source;
    own.key = read.emplace_back(file_for(input, source.key, ".json"));
    own.outputs = {file_for(input, options.output, ".png")};
    entries.push_back({input, own.outputs.front(),
                       [input, own](const Warn& warn) { return read_instance(input, own, 1, warn); }});
  }
  return solve_entries(command, entries, read, options);
}

ExitStatus solve_bag(const Command& command, int pictures, Source source, const RunOptions& options) {
  check_list_options(options);
  const auto output_of = [&](std::size_t number) {
    return file_for(std::to_string(number), options.output, ".png");
  };
  source.outputs = {output_of(1)};
  std::vector<Entry> entries;
  for (Instance& instance : read_bag(options.input, pictures, source, options.threads, tell)) {
    entries.push_back({fmt::format("{}, picture {}", options.input, entries.size() + 1),
                       output_of(entries.size() + 1),
                       [instance = std::move(instance)](const Warn& /*warn*/) { return instance; }});
  }
  return solve_entries(command, entries, {options.input}, options);
}

}  // namespace evo::jigsaw
