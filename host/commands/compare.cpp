// Every run has a directory of its own, named by its setting and seed, and is finished once that has its result.
// The settings take turns, so that a busy spell of the machine falls on all alike.
#include "host/commands/compare.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>
#include <set>

#include "host/cluster/cluster.h"
#include "host/commands/search_options.h"
#include "host/commands/values.h"
#include "host/process/console.h"
#include "host/report/comparison.h"
#include "host/report/result.h"
#include "host/store/run_directory.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/json.h"
#include "puzzles/common/wording.h"

namespace evo {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr const char* experiment_file = "comparison.json";
constexpr const char* finished_file = "result.json";
constexpr std::size_t most_settings = 256, most_repeats = 10'000;

struct Experiment {
  int version = 1;
  Words command;
  std::vector<std::pair<std::string, Words>> varied;  // each option, and its values
  std::uint64_t seed = 1;
  std::uint64_t runs = 10;
  std::string folder;  // in which the command was given
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Experiment, version, command, varied, seed, runs, folder)

Experiment read_experiment(const fs::path& folder) {
  return read_json_file(folder / experiment_file, [](const Json& json) {
    check_version(json.at("version"), Experiment().version);
    return nlohmann::json(json).get<Experiment>();
  });
}

bool is_option(std::string_view word, std::string_view name) { return word.substr(0, word.find('=')) == name; }

void check_is_free(const std::string& word) {
  for (const char* name : {"--seed", "--runs", "--run-dir", "--output", "-o"}) {
    if (is_option(word, name))
      throw InputError(fmt::format("{} is for 'compare' to set; --seed, --runs and -o go before the '--'", name));
  }
}

void add_varied(Experiment& experiment, std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of('-'), text.size()));
  const std::size_t sign = text.find('=');
  if (sign == 0 || sign == std::string_view::npos)
    throw InputError("it needs an option and its values, such as method=growth,guo");
  const std::string option(text.substr(0, sign));
  check_is_free("--" + option);
  if (std::ranges::count(experiment.varied, option, &std::pair<std::string, Words>::first) != 0)
    throw InputError(option + " is varied twice");
  Words values;
  for (const auto part : std::views::split(text.substr(sign + 1), ',')) {
    const std::string value(trimmed(std::string_view(part.begin(), part.end())));
    if (value.empty() || std::ranges::count(values, value) != 0)
      throw InputError(
          fmt::format("{} has {}", option, value.empty() ? "an empty value" : "'" + value + "' twice"));
    values.push_back(value);
  }
  if (values.empty()) throw InputError(option + " has no values");
  experiment.varied.emplace_back(option, values);
}

Comparison empty_comparison(const Experiment& experiment) {
  Comparison comparison{{}, {}, {{}}};
  for (const std::string& word : experiment.command) comparison.command += shell_word(word) + ' ';
  for (const auto& [option, values] : experiment.varied) {
    comparison.options.push_back(option);
    if (comparison.settings.size() * values.size() > most_settings)
      throw InputError(fmt::format("--vary makes more settings than the limit of {}", most_settings));
    for (const Comparison::Setting& shorter : std::exchange(comparison.settings, {})) {
      for (const std::string& value : values) {
        Comparison::Setting& setting = comparison.settings.emplace_back(shorter);
        setting.values.push_back(value);
        setting.histories.name += fmt::format("{}{}={}", shorter.values.empty() ? "" : " ", option, value);
      }
    }
  }
  return comparison;
}

std::string as_file_name(std::string_view setting) {
  std::string name;
  for (const char letter : setting)
    name += letter == ' ' ? "," : letter == '/' ? "%2F" : letter == '%' ? "%25" : std::string(1, letter);
  return name;
}

class Experimenter {
 public:
  Experimenter(Experiment experiment, const RunOptions& options, const PuzzleKinds& kinds,
               const CommandRunner& run)
      : experiment_(std::move(experiment)), options_(options), kinds_(kinds), run_(run) {}

  ExitStatus run() {
    if (Cluster::launched().ranks().count() > 1) throw InputError("'compare' runs on one rank");
    std::error_code gone;
    if (!fs::equivalent(experiment_.folder, ".", gone) && !gone) {
      folder_ = fs::absolute(folder_);
      fs::current_path(experiment_.folder);
    }
    make_folders(folder_);
    const DirectoryLock lock(folder_);
    write_file(folder_ / experiment_file,
               nlohmann::json(experiment_).dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
    const ExitStatus status = run_all();
    if (status != ExitStatus::done) tell(resume_hint(options_, options_.run_dir));
    if (done_ == 0) return status;
    write_file(folder_ / "results.csv", comparison_.csv());
    write_file(folder_ / "report.html", comparison_.html());
    print(comparison_.text());
    if (!options_.quiet) tell(fmt::format("wrote report.html and results.csv in {}", options_.run_dir.string()));
    return status;
  }

 private:
  ExitStatus run_all() {
    for (std::uint64_t repeat = 0; repeat < experiment_.runs; ++repeat) {
      for (Comparison::Setting& setting : comparison_.settings) {
        const std::uint64_t seed = experiment_.seed + repeat;
        const fs::path path = folder_ / as_file_name(setting.histories.name) / fmt::format("seed-{}", seed);
        if (!fs::exists(path / finished_file)) {
          const ExitStatus status =
              in_context(setting.histories.name, [&] { return finish(setting, seed, path); });
          if (status != ExitStatus::done) return status;
        }
        const RunDirectory directory(path);
        if (done_++ == 0) comparison_.scale = directory.load_puzzle(kinds_)->scale(directory.plan().settings);
        setting.results.push_back(read_json_file(path / finished_file, std::identity()));
        setting.histories.runs.push_back(read_history(directory.history()));
      }
    }
    return ExitStatus::done;
  }

  [[nodiscard]] Words words_for(const Comparison::Setting& setting, std::uint64_t seed,
                                const fs::path& path) const {
    Words words = experiment_.command;
    for (std::size_t i = 0; i < setting.values.size(); ++i)
      words.push_back("--" + comparison_.options[i] + "=" + setting.values[i]);
    if (!RunDirectory::holds_run(path)) {
      words.insert(words.end(), {fmt::format("--seed={}", seed), "--run-dir=" + path.string()});
      return words;
    }
    Words again{"resume", fs::absolute(path)};
    for (auto word = words.begin(); word != words.end(); ++word) {
      if (!is_option(*word, "--device") && !is_option(*word, "--threads")) continue;
      again.push_back(word->find('=') != std::string::npos || word + 1 == words.end() ? *word
                                                                                      : *word + "=" + word[1]);
    }
    return again;
  }

  ExitStatus finish(const Comparison::Setting& setting, std::uint64_t seed, const fs::path& path) {
    if (!options_.quiet) {
      show_progress(fmt::format("run {} of {}: {}, seed {}", done_ + 1,
                                experiment_.runs * comparison_.settings.size(), setting.histories.name, seed));
    }
    Words words = words_for(setting, seed, path), printed, told;
    words.insert(words.end(), {"--json", "--quiet"});
    ExitStatus status{};
    {
      const Transcript transcript;
      status = run_(words);
      std::tie(printed, told) = std::pair(transcript.printed(), transcript.told());
    }
    if (status > ExitStatus::failure) return status;
    if (status > ExitStatus::no_answer || printed.size() != 1 || !RunDirectory::holds_run(path))
      throw InputError(fmt::format("'compare' needs a command that makes one search{}{}", told.empty() ? "" : "\n",
                                   fmt::join(told, "\n")));
    // What is said of a setting's first run is said once. The table tells how the runs ended.
    for (const std::string& line : told) {
      if (setting.results.empty() && heard_.insert(line).second) tell(setting.histories.name + ": " + line);
    }
    write_file(path / finished_file, printed.front());
    return ExitStatus::done;
  }

  Experiment experiment_;
  const RunOptions& options_;
  const PuzzleKinds& kinds_;
  const CommandRunner& run_;
  fs::path folder_ = options_.run_dir;
  Comparison comparison_ = empty_comparison(experiment_);
  std::size_t done_ = 0;
  std::set<std::string> heard_;
};

// Its grid and its seeds may change, since those name the runs.
void check_same_search(const Experiment& experiment, const fs::path& folder) {
  if (!holds_comparison(folder)) {
    if (std::error_code error; fs::exists(folder, error) && (!fs::is_directory(folder) || !fs::is_empty(folder)))
      throw InputError(folder.string() + ": a comparison needs a new or empty folder");
    return;
  }
  const Experiment earlier = read_experiment(folder);
  if (earlier.command != experiment.command && !RunDirectory::runs_under(folder).empty()) {
    throw InputError(fmt::format("{} holds a comparison of '{}'; choose another folder", folder.string(),
                                 fmt::join(earlier.command, " ")));
  }
}

}  // namespace

void add_compare(Command& program, const PuzzleKinds& kinds, const CommandRunner& run) {
  Command& command =
      program.subcommand("compare", "Run a search over a grid of options and seeds, and write tables and curves");
  command.example("compare --vary population=16,64 --runs 5 -o sweep -- tictactoe evolve --generations 20");
  auto& experiment = command.keep<Experiment>();
  RunOptions& options = keep_run_options(command);
  command.positional("COMMAND...", "After '--': a puzzle, its command, and the options that stay the same",
                     [&](const std::string& word) {
                       check_is_free(word);
                       experiment.command.push_back(word);
                     });
  command.option({"--vary", "OPTION=A,B...", "An option of the command, and its values; several make a grid",
                  [&](const std::string& text) { add_varied(experiment, text); }, true});
  command.option({"--runs", "N", "The seeds for each setting [10]",
                  [&](const std::string& text) { experiment.runs = read_count(text, 1, most_repeats); }});
  command.option({"--seed", "N", "The first of them [1]",
                  [&](const std::string& text) { experiment.seed = read_count(text, 0, never); }});
  command.option(
      {"-o,--output", "FOLDER", "Where the runs, report.html and results.csv go", into(options.run_dir), true});
  command.flag("-q,--quiet", "Show no progress", options.quiet);
  command.action([&] {
    experiment.folder = fs::current_path();
    check_same_search(experiment, options.run_dir);
    return Experimenter(experiment, options, kinds, run).run();
  });
}

bool holds_comparison(const fs::path& folder) {
  std::error_code error;
  return fs::exists(folder / experiment_file, error);
}

ExitStatus resume_comparison(const RunOptions& options, const PuzzleKinds& kinds, const CommandRunner& run) {
  if (options.budget != Budget{} || !options.output.empty() || options.json || options.threads != 0 ||
      options.device != "auto")
    throw InputError(options.run_dir.string() +
                     " is a comparison, which keeps the stops, devices and outputs that it began with");
  return Experimenter(read_experiment(options.run_dir), options, kinds, run).run();
}

}  // namespace evo
