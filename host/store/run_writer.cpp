// The order of writes. A checkpoint follows a check of its best, so a faulty device cannot displace a good one.
#include "host/store/run_writer.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "host/run/device_choice.h"
#include "host/run/verify.h"
#include "host/store/checkpoint.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/wording.h"

namespace evo {

namespace fs = std::filesystem;

constexpr double seconds_for_finds = 0.02;  // between two slices; a checkpoint waits for all that are left

RunWriter::RunWriter(RunDirectory directory, const Puzzle& puzzle, Search& search, Checkpointer& checkpointer,
                     Observer* observer)
    : directory_(std::move(directory)),
      puzzle_(puzzle),
      search_(search),
      checkpointer_(checkpointer),
      observer_(observer),
      scale_(puzzle.scale(directory_.plan().settings)),
      finds_(puzzle) {
  checkpointer_.look_at(directory_);
  if (!directory_.lock().warning().empty()) warn(directory_.lock().warning());
}

void RunWriter::warn(std::string_view line) const {
  if (observer_ != nullptr) observer_->on_warning(line);
}

std::optional<Standing> RunWriter::restore() {
  restore_best();
  const fs::path newest = directory_.checkpoint();
  std::string damage;
  for (const fs::path& file : {newest, directory_.previous_checkpoint()}) {
    if (!fs::exists(file)) continue;  // a kill between the two renames leaves only the previous one
    try {
      const Standing standing = checkpointer_.load(file, directory_.identity(), search_);
      if (damage.empty()) return standing;
      warn(fmt::format("{}falling back to the previous checkpoint, of generation {}", damage,
                       readable_count(standing.summary.generations)));
      fs::rename(newest, newest.string() + ".damaged");  // or the next save would put it in the sound one's place
      return standing;
    } catch (const DamagedCheckpoint& error) {
      damage += fmt::format("{} is damaged ({}); ", file.string(), error.what());
    }
  }
  if (damage.empty()) return std::nullopt;
  throw InputError(damage + "there is no other. Remove what is damaged, and 'resume' starts from the beginning");
}

void RunWriter::restore_best() {
  const auto discard = [&](const std::exception& error) {
    warn(fmt::format("the saved best result will be replaced: {}", error.what()));
    best_.reset();
  };
  try {
    best_ = directory_.best();
    if (best_) verify(puzzle_, directory_.plan().settings, best_->elite);
  } catch (const InputError& error) {
    discard(error);
  } catch (const BrokenRule& error) {
    discard(error);
  }
  result_is_stale_ = best_.has_value();
  try {
    finds_.restore(directory_);
  } catch (const InputError& error) {
    warn(fmt::format("the finds that have been kept will stay as they are: {}", error.what()));
  }
}

void RunWriter::add_finds(std::span<const Elite> finds) {
  for (const Elite& find : finds) finds_.add(find);
}

void RunWriter::keep_up(const Standing& standing, std::optional<double> seconds_left) {
  if (since_checkpoint_.seconds() >= directory_.plan().checkpoint_every) save(standing);
  if (standing.summary.best_so_far < best_cost() && best_throttle_.due())
    best_throttle_.run([&] { write_best(standing); });
  if (finds_throttle_.due()) finds_throttle_.run([&] { write_finds(standing, seconds_for_finds); });
  if (result_is_stale_ && result_throttle_.due()) result_throttle_.run([&] { write_result(); });
  if (!status_throttle_.due()) return;
  status_throttle_.run([&] {
    write_histogram();
    write_status(standing, {.seconds_left = seconds_left});
  });
}

void RunWriter::save(const Standing& standing) {
  write_best(standing);
  write_finds(standing, HUGE_VAL);
  checkpointer_.save(directory_, standing, search_);
  since_checkpoint_ = {};
}

void RunWriter::record_start(const Standing& standing, std::optional<double> seconds_left) {
  write_status(standing, {.seconds_left = seconds_left});
}

void RunWriter::record_end(const Standing& standing, Ending ending) {
  if (result_is_stale_) write_result();
  write_histogram();
  write_status(standing, {.stop = name_of(ending)});
}

void RunWriter::record_failure(const Standing& standing, const std::string& message) {
  try {
    write_status(standing, {.stop = name_of(Ending::failure), .failure = message});
    if (result_is_stale_) write_result();
  } catch (const DiskError&) {  // NOLINT(bugprone-empty-catch): the first failure is the one to report
  }
}

// Of equal costs, the search's own is kept, so that a resumed run ends with the files of an unbroken one.
void RunWriter::write_best(const Standing& standing) {
  if (standing.summary.best_so_far == no_cost || !search_.ready()) return;
  Elite elite = verified_best(puzzle_, directory_.plan().settings, search_, standing.summary.best_so_far);
  if (elite.cost > best_cost()) return;
  if (best_ && elite.cost == best_->elite.cost && elite.genome == best_->elite.genome) return;
  const Summary& summary = standing.summary;
  const std::uint64_t generation = elite.cost < summary.best ? summary.generations + 1 : summary.best_generation;
  BestRecord record{std::move(elite), scale_.score(summary.best_so_far), generation, standing.seconds_to_best};
  directory_.write(record);
  best_ = std::move(record);
  result_is_stale_ = true;
}

void RunWriter::write_result() {
  const std::string extension = puzzle_.usual_extension();
  if (best_) write_file(directory_.result(extension), puzzle_.file(best_->elite, extension));
  result_is_stale_ = false;
}

// Near misses are of no use once the puzzle is solved.
void RunWriter::write_finds(const Standing& standing, double seconds) {
  for (Elite& find : search_.take_finds()) {
    verify_find(puzzle_, directory_.plan().settings, search_, find);
    finds_.add(std::move(find));
  }
  if (standing.summary.best_so_far == scale_.perfect) finds_.keep_only(*scale_.perfect);
  finds_.write(directory_, seconds);
}

void RunWriter::write_histogram() {
  const std::optional<Census> census = search_.census();
  if (!census) return;
  std::string rows = "of,value,count\n";
  for (const auto& [cost, count] : census->costs) rows += fmt::format("score,{},{}\n", scale_.score(cost), count);
  for (const auto& [depth, count] : census->depths) rows += fmt::format("depth,{},{}\n", depth, count);
  write_file(directory_.histogram(), rows);
}

void RunWriter::write_status(const Standing& standing, StatusRecord status) {
  status.forecast = forecast_;
  status.score_name = scale_.name;
  status.generations = standing.summary.generations;
  status.evaluations = standing.summary.evaluations;
  status.signature = standing.summary.signature;
  status.seconds = standing.seconds;
  status.device = readable_device(search_.device().info());
  if (const int ranks = search_.ranks().count(); ranks > 1)
    status.device += fmt::format(", first of {} ranks", ranks);
  status.host = host_name();
  status.process = getpid();
  status.written = std::time(nullptr);
  directory_.write(status);
}

}  // namespace evo
