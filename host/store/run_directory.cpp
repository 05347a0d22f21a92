// A run directory's files.
#include "host/store/run_directory.h"

#include <fmt/format.h>

#include <algorithm>

#include "host/store/checkpoint.h"
#include "host/store/list_records.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/wording.h"

namespace evo {
namespace {

namespace fs = std::filesystem;

constexpr const char* plan_file = "settings.json";  // written last: with it, a run exists
constexpr const char* instance_file = "instance.evo";
constexpr const char* best_file = "best-genome.json";
constexpr const char* status_file = "status.json";
constexpr const char* kept_file = "kept.json";

template <class Read>
auto read_record(const fs::path& file, Read read) {
  const std::string text = read_file(file);
  return in_context(file, [&] { return read(text); });
}

PlanRecord read_plan(const fs::path& directory) {
  if (!RunDirectory::holds_run(directory)) {
    std::error_code error;
    throw InputError(fmt::format("{} is not a run directory: {}", directory.string(),
                                 fs::exists(directory, error) ? "it has no settings.json" : "it does not exist"));
  }
  return read_record(directory / plan_file, read_plan_record);
}

void refuse_to_overwrite(const RunDirectory& directory, const Puzzle& puzzle) {
  const fs::path& path = directory.path();
  if (RunDirectory::holds_run(path) || holds_list(path)) {
    throw InputError(path.string() + " already holds a run; 'resume' it, or choose another --run-dir");
  }
  for (const fs::path& file : {directory.checkpoint(), directory.previous_checkpoint(), directory.history(),
                               directory.result(puzzle.usual_extension()), path / best_file, path / status_file}) {
    std::error_code error;
    if (fs::exists(file, error))
      throw InputError(file.string() + " would be overwritten; choose another --run-dir");
  }
}

}  // namespace

RunDirectory::RunDirectory(fs::path path) : path_(std::move(path)), record_(read_plan(path_)) {}

RunDirectory::RunDirectory(fs::path path, PlanRecord record)
    : path_(std::move(path)), record_(std::move(record)) {}

RunDirectory RunDirectory::create(const fs::path& path, const Plan& plan, const Puzzle& puzzle) {
  const std::string instance = puzzle.save();
  RunDirectory directory(path, {plan, checksum(instance)});
  refuse_to_overwrite(directory, puzzle);
  make_folders(path);
  directory.lock_ = DirectoryLock(path);
  refuse_to_overwrite(directory, puzzle);  // a short run may have come and gone meanwhile
  write_file(path / instance_file, instance);
  directory.write(plan);
  return directory;
}

RunDirectory RunDirectory::claim(const fs::path& path) {
  RunDirectory directory(path);
  directory.lock_ = DirectoryLock(path);
  return directory;
}

bool RunDirectory::holds_run(const fs::path& path) {
  std::error_code error;
  return fs::exists(path / plan_file, error);
}

Paths RunDirectory::runs_under(const fs::path& folder) {
  if (holds_list(folder)) return {folder};
  Paths runs;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const bool may_lead_on = entry.is_directory(error) && (!entry.is_symlink(error) || holds_run(entry));
    if (may_lead_on && entry.path().filename() != "kept")
      std::ranges::copy(runs_under(entry), std::back_inserter(runs));
  }
  if (holds_run(folder) && fs::exists(folder / instance_file, error) && runs.empty()) runs.push_back(folder);
  std::ranges::sort(runs);
  return runs;
}

Paths RunDirectory::records(const fs::path& path) {
  constexpr std::array names{plan_file,
                             instance_file,
                             best_file,
                             status_file,
                             kept_file,
                             DirectoryLock::file_name,
                             "history.csv",
                             "histogram.csv",
                             ListRecord::file_name,
                             ListRecord::journal_name};
  Paths files;
  std::error_code error;
  for (const fs::path& file : fs::directory_iterator(path, error)) {
    const std::string name = file.filename();
    if (holds_run(file) && !fs::is_symlink(file)) std::ranges::copy(records(file), std::back_inserter(files));
    if (std::ranges::count(names, name) == 0 && !name.starts_with("checkpoint") && name != "kept") continue;
    files.push_back(file);
    for (const fs::path& part : fs::directory_iterator(file, error)) files.push_back(part);
  }
  return files;
}

fs::path RunDirectory::fresh_path(const Plan& plan) {
  const std::string stamp = local_time(std::time(nullptr), "%Y%m%d-%H%M%S");
  const std::string name = fmt::format("runs/{}-{}-seed-{}", plan.puzzle, stamp, plan.settings.seed);

  // Making the folder reserves its name among runs that began together.
  make_folders("runs");
  fs::path path = name;
  std::error_code error;
  for (int copy = 2; !fs::create_directory(path, error) && !error; ++copy) path = fmt::format("{}-{}", name, copy);
  return path;
}

fs::path RunDirectory::result(const std::string& extension) const { return path_ / ("best" + extension); }

fs::path RunDirectory::member(std::uint64_t seed) const { return path_ / fmt::format("seed-{}", seed); }

std::unique_ptr<Puzzle> RunDirectory::load_puzzle(const PuzzleKinds& kinds) const {
  const auto kind = std::ranges::find(kinds, plan().puzzle, &PuzzleKind::name);
  if (kind == kinds.end()) {
    throw InputError(
        fmt::format("{} is a run of '{}', which this program does not have", path_.string(), plan().puzzle));
  }
  auto puzzle = read_record(path_ / instance_file, [&](const std::string& instance) {
    if (checksum(instance) != record_.instance_checksum) throw InputError("it is damaged: its checksum is wrong");
    return (*kind)->load(instance);
  });
  in_context(path_ / plan_file, [&] {
    Settings settings = plan().settings;
    check_settings(**kind, settings);
    puzzle->resolve(settings, plan().budget);
  });
  return puzzle;
}

std::optional<BestRecord> RunDirectory::best() const {
  if (!fs::exists(path_ / best_file)) return std::nullopt;
  return read_record(path_ / best_file, read_best_record);
}

std::optional<StatusRecord> RunDirectory::status() const {
  if (!fs::exists(path_ / status_file)) return std::nullopt;
  return read_record(path_ / status_file, read_status_record);
}

std::vector<KeptRecord> RunDirectory::kept_records() const {
  if (!fs::exists(path_ / kept_file)) return {};
  return read_record(path_ / kept_file, read_kept_records);
}

bool RunDirectory::has_owner() const { return DirectoryLock::is_held(path_); }

std::uint64_t RunDirectory::identity() const {
  const Settings& settings = plan().settings;
  std::string text = fmt::format("{} {} {} {} {} {}", plan().puzzle, record_.instance_checksum, settings.method,
                                 settings.seed, settings.population, settings.islands);
  for (const auto& [name, value] : settings.parameters) {
    const auto* word = std::get_if<std::string>(&value);
    text += fmt::format(" {}={}", name, word != nullptr ? *word : fmt::format("{:.17g}", settings.number(name)));
  }
  return checksum(text);
}

void RunDirectory::write(const Plan& plan) {
  record_.plan = plan;
  write_file(path_ / plan_file, to_text(record_));
}

void RunDirectory::write(const BestRecord& best) const { write_file(path_ / best_file, to_text(best)); }

void RunDirectory::write(const StatusRecord& status) const { write_file(path_ / status_file, to_text(status)); }

void RunDirectory::write(const std::vector<KeptRecord>& kept) const {
  write_file(path_ / kept_file, to_text(kept));
}

}  // namespace evo
