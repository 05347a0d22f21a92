// New files come first, then the list, and only then do old files go, so a crash loses no family.
#include "host/store/kept_finds.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <utility>

#include "host/run/clock.h"
#include "host/run/verify.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/wording.h"

namespace evo {
namespace {

bool is_better(const Elite& one, const Elite& other) {
  return std::tie(one.cost, one.genome) < std::tie(other.cost, other.genome);
}

std::vector<KeptRecord> sound_records(const RunDirectory& directory, const Puzzle& puzzle) {
  std::vector<KeptRecord> records = directory.kept_records();
  std::erase_if(records, [&](const KeptRecord& record) {
    try {
      verify(puzzle, directory.plan().settings, record.find);
      return false;
    } catch (const BrokenRule&) {
      return true;
    }
  });
  std::ranges::sort(records, is_better, &KeptRecord::find);
  return records;
}

}  // namespace

std::vector<Elite> KeptFinds::read(const RunDirectory& directory, const Puzzle& puzzle) {
  KeptFinds kept(puzzle);
  kept.restore(directory);
  return kept.all();
}

void KeptFinds::restore(const RunDirectory& directory) {
  for (KeptRecord& record : sound_records(directory, puzzle_)) entries_.push_back({std::move(record), true});
}

template <class Test>
void KeptFinds::drop_if(Test test) {
  std::erase_if(entries_, [&](const Entry& entry) {
    if (!test(entry.record.find)) return false;
    if (!entry.record.file.empty()) stale_.push_back(entry.record.file);
    return changed_ = true;
  });
}

void KeptFinds::add(Elite find) {
  const auto is_near = [&](const Elite& kept) { return puzzle_.are_near_copies(kept, find); };
  const auto its_find = [](const Entry& entry) -> const Elite& { return entry.record.find; };
  const auto better = std::ranges::upper_bound(entries_, find, is_better, its_find) - entries_.begin();
  if (std::cmp_equal(better, most_families) ||
      std::ranges::any_of(entries_.begin(), entries_.begin() + better, is_near, its_find))
    return;
  drop_if([&](const Elite& kept) { return is_better(find, kept) && is_near(kept); });
  if (entries_.size() == most_families)
    drop_if([worst = entries_.back().record.find](const Elite& kept) { return kept.genome == worst.genome; });
  entries_.insert(entries_.begin() + better, {{std::move(find), ""}});
  changed_ = true;
}

void KeptFinds::keep_only(Cost cost) {
  drop_if([&](const Elite& kept) { return kept.cost != cost; });
}

std::vector<Elite> KeptFinds::all() const {
  std::vector<Elite> finds;
  finds.reserve(entries_.size());
  for (const Entry& entry : entries_) finds.push_back(entry.record.find);
  return finds;
}

// A find is named by its score and its contents.
void KeptFinds::write(const RunDirectory& directory, double seconds) {
  if (!changed_) return;
  const Stopwatch clock;
  const std::string extension = puzzle_.usual_extension();
  const Scale scale = puzzle_.scale(directory.plan().settings);
  std::error_code reported_by_the_write;
  std::filesystem::create_directory(directory.kept(), reported_by_the_write);
  std::vector<KeptRecord> records;
  for (auto& [record, is_written] : entries_) {
    if (!is_written && clock.seconds() < seconds) {
      const std::string contents = puzzle_.file(record.find, extension);
      const std::string name = fmt::format("{}-{}{}", scale.score(record.find.cost),
                                           hexadecimal(XXH3_64bits(contents.data(), contents.size())), extension);
      if (std::erase(stale_, name) != 0 || !exists(directory.kept() / name, reported_by_the_write)) {
        write_file(directory.kept() / name, contents);
        record.file = name;
      }
      is_written = true;
    }
    if (is_written) records.push_back(record);
  }
  directory.write(records);
  changed_ = records.size() != entries_.size();
  if (changed_) return;
  for (const std::string& name : std::exchange(stale_, {})) remove(directory.kept() / name, reported_by_the_write);
}

}  // namespace evo
