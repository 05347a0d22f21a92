// Walking folders, and reading a run's best and kept boards.
#include "host/commands/eternity_sources.h"

#include <algorithm>

#include "host/process/console.h"
#include "host/run/verify.h"
#include "host/store/list_records.h"
#include "puzzles/common/wording.h"
#include "puzzles/eternity/board_files.h"
#include "puzzles/eternity/count.h"
#include "puzzles/eternity/puzzle.h"

namespace evo::eternity {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_skips_told = 5;

class Gatherer {
 public:
  Gatherer(BoardReader& reader, const std::function<void(BoardReader::Read&)>& accept)
      : reader_(reader), accept_(accept) {}

  void add_runs_under(const fs::path& folder) {
    for (const fs::path& run : RunDirectory::runs_under(folder)) {
      const bool is_named = run == folder;
      unless_unreadable(is_named, [&] { add_run(run, is_named); });
    }
  }

  void add_files_under(const fs::path& folder) {
    if (!RunDirectory::holds_run(folder) && !holds_list(folder)) add_folder(folder);
  }

  void add_file(const std::string& source) {
    if (!is_link(source)) gathered_.files.emplace_back(source);
    for (BoardReader::Read& board : reader_.read(source)) add(std::move(board));
  }

  Gathered finish() && {
    if (skipped_ > most_skips_told) warn(counted(skipped_ - most_skips_told, "more file") + " skipped");
    return std::move(gathered_);
  }

 private:
  template <class Read>
  void unless_unreadable(bool is_named, Read read) {
    try {
      read();
    } catch (const InputError& error) {
      if (is_named) throw;
      if (++skipped_ <= most_skips_told) warn(std::string("skipped ") + error.what());
    }
  }

  void add(BoardReader::Read board) {
    accept_(board);
    gathered_.boards.push_back(std::move(board));
  }

  void add_run(const fs::path& path, bool is_named) {
    const std::string puzzle_name = holds_list(path) ? "" : RunDirectory(path).plan().puzzle;
    if (puzzle_name == count_kind().name) return add_folder(path);
    if (puzzle_name != kind().name) {
      if (is_named) throw InputError(path.string() + ": that run is of another kind of puzzle");
      return;
    }
    const RunDirectory run(path);
    const std::unique_ptr<Puzzle> puzzle = run.load_puzzle({&kind()});
    std::ranges::copy(RunDirectory::records(path), std::back_inserter(gathered_.files));
    if (const std::optional<BestRecord> best = run.best()) {
      try {
        verify(*puzzle, run.plan().settings, best->elite);
      } catch (const BrokenRule& error) {
        throw InputError(path.string() + ": its best board is damaged: " + error.what());
      }
      gathered_.files.push_back(run.result(puzzle->usual_extension()));
      add(reader_.read(set_of(*puzzle), best->elite.genes<Placement>(), path.string()));
    }
    gathered_.runs.push_back(path);
    add_folder(run.kept());
  }

  // A text file in a folder is as likely to be pieces or notes, so an editor's grid must be named.
  void add_folder(const fs::path& folder) {
    std::error_code error;
    std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) {
      const std::string extension = lower_case(entry.path().extension().string());
      if (entry.path().filename().string().starts_with('.')) continue;
      if (entry.is_directory(error)) {
        if (!entry.is_symlink(error)) add_files_under(entry);
      } else if ((extension == ".url" || extension == ".et2") && entry.file_size(error) != 0) {
        unless_unreadable(false, [&] { add_file(entry.path()); });
      }
    }
  }

  BoardReader& reader_;
  const std::function<void(BoardReader::Read&)>& accept_;
  Gathered gathered_;
  std::size_t skipped_ = 0;
};

}  // namespace

Gathered gather_boards(const std::vector<std::string>& sources, BoardReader& reader,
                       const std::function<void(BoardReader::Read&)>& accept) {
  const auto is_folder = [](const std::string& source) {
    std::error_code error;
    return fs::is_directory(source, error);
  };
  Gatherer gatherer(reader, accept);
  for (const std::string& source : sources) {
    if (is_folder(source)) gatherer.add_runs_under(source);
  }
  for (const std::string& source : sources)
    is_folder(source) ? gatherer.add_files_under(source) : gatherer.add_file(source);
  return std::move(gatherer).finish();
}

}  // namespace evo::eternity
