// `rate`, and the `train` that learns from its ratings.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "host/commands/in_order.h"
#include "host/commands/solve.h"
#include "host/commands/sudoku_files.h"
#include "host/commands/sudoku_list.h"
#include "host/report/json_lines.h"
#include "puzzles/common/wording.h"
#include "puzzles/frame/model_files.h"

namespace evo::sudoku {
namespace {

constexpr std::uint32_t usual_rating_runs = 10;

// A rating, or why there is none.
struct Appraisal {
  std::optional<Rating> rating{};
  std::string refusal{};
};

Appraisal appraise(const Entry& entry, std::optional<std::uint64_t> effort) {
  if (!entry.fault.empty()) return {.refusal = entry.fault};
  const Verdict verdict = settle(entry.clues, effort.value_or(usual_effort(entry.clues.shape)));
  if (verdict.unique() == true) return {rate(entry.clues, verdict.solution)};
  return {.refusal = why_not_unique(verdict)};
}

struct GaEffort {
  double generations = 0;  // the mean; a run that fails counts all that it had
  std::uint32_t solved = 0;
};

std::vector<GaEffort> ga_efforts(const Request& request, const PuzzleList& list, ListRun& shared) {
  ListSolver solver(*request.kind, list.entries, shared.options(), request.effort);
  const std::uint32_t runs = solver.plan().runs;
  shared.observer().on_note(solver.introduction() + ", " + counted(runs, "run"));
  std::vector<GaEffort> efforts(list.entries.size());
  solver.run(shared, [&](std::size_t first, std::span<const Attempt> attempts) {
    for (const Attempt& attempt : attempts) {
      GaEffort& effort = efforts[first++ % efforts.size()];
      effort.generations += static_cast<double>(attempt.summary.generations) / runs;
      effort.solved += attempt.answer.status == Answer::Status::solved;
    }
  });
  return efforts;
}

std::string rating_text(const Json& fields) {
  if (fields["rating"].is_null()) return "# not rated: " + fields["error"].get<std::string>() + '\n';
  std::string text = fmt::format("{:>8}  {:<7}", fields["rating"].dump(), fields["level"].get<std::string>());
  if (fields.contains("predicted")) text += fmt::format("  predicted {}", fields["predicted"].dump());
  if (fields.contains("runs"))
    text += fmt::format("  solved in {} of {} runs", fields["solved_runs"].dump(), fields["runs"].dump());
  const char* separator = "  ";
  for (const auto& [name, sweeps] : fields["techniques"].items()) {
    text += fmt::format("{}{} {}", std::exchange(separator, ", "), name, sweeps.dump());
  }
  return text + '\n';
}

ExitStatus print_ratings(const Request& request, const PuzzleList& list, const std::optional<frame::Model>& model,
                         std::span<const GaEffort> efforts, std::uint32_t runs) {
  const RunOptions& run = *request.run;
  bool invalid = false, unrated = false;
  const auto work = [&](std::size_t i) { return appraise(list.entries[i], request.effort); };
  in_order(list.entries.size(), run.threads, work, [&](std::size_t i, const Appraisal& appraisal) {
    const Entry& entry = list.entries[i];
    Json fields{{"line", entry.line}, {"rating", nullptr}, {"level", nullptr}};
    if (appraisal.rating) {
      describe(*appraisal.rating, fields);
      if (model) fields["predicted"] = std::round(model->predict(entry.clues) * 10) / 10;
      if (request.by_ga) {
        fields.update({{"rating", std::round(efforts[i].generations * 100) / 100},
                       {"runs", runs},
                       {"solved_runs", efforts[i].solved}});
      }
    } else {
      fields["error"] = appraisal.refusal;
      tell(list.about(entry, appraisal.refusal));
      (entry.fault.empty() ? unrated : invalid) = true;
    }
    print(run.json ? answer_json(request.kind->name, run.input, fields) : rating_text(fields));
  });
  return status_after(invalid, unrated);
}

}  // namespace

std::string why_not_unique(const Verdict& verdict) {
  return verdict.several        ? "it has several solutions"
         : verdict.impossible() ? "it has no solution"
                                : "it is not known to have just one solution; more --effort might tell";
}

void describe(const Rating& rating, Json& fields) {
  fields["rating"] = number_json(rating.value);
  fields["level"] = level_name(rating);
  fields["techniques"] = Json::object();
  for (std::size_t i = 0; i < rating.sweeps.size(); ++i) {
    if (rating.sweeps[i] != 0) fields["techniques"][technique_names[i]] = rating.sweeps[i];
  }
}

ExitStatus rate_puzzles(const Request& request) {
  RunOptions run = *request.run;
  if (!request.by_ga && (run.settings != Settings{} || run.budget != Budget{} || run.runs != 1 || run.fill ||
                         !run.run_dir.empty() || run.checkpoint_every)) {
    throw InputError("the options of a search need --by ga");
  }
  const auto model = request.model.empty() ? std::nullopt : std::optional(frame::read_model(request.model));
  const PuzzleList list(request);
  if (!request.by_ga) {
    const SignalGuard signals;
    return print_ratings(request, list, model, {}, 0);
  }
  if (run.runs == 1) run.runs = usual_rating_runs;
  return ListRun::on_all_ranks(*request.command, run, [&](ListRun& shared) {
    const std::vector<GaEffort> efforts = ga_efforts(request, list, shared);
    return shared.ranks().is_first() ? print_ratings(request, list, model, efforts, run.runs) : ExitStatus::done;
  });
}

ExitStatus train_rater(const Request& request) {
  const RunOptions& run = *request.run;
  const PuzzleList list(request);
  if (list.entries.size() < frame::fewest_examples || list.entries.size() > frame::most_examples) {
    throw InputError(fmt::format(
        "{} has {}; training takes from {} to {}, such as 'frame generate --count 3000' makes", list.name,
        counted(list.entries.size(), "puzzle"), frame::fewest_examples, readable_count(frame::most_examples)));
  }
  std::vector<frame::Rated> puzzles;
  const auto work = [&](std::size_t i) { return appraise(list.entries[i], request.effort); };
  in_order(list.entries.size(), run.threads, work, [&](std::size_t i, const Appraisal& appraisal) {
    if (!appraisal.rating) throw InputError(list.about(list.entries[i], appraisal.refusal));
    puzzles.push_back({list.entries[i].clues, appraisal.rating->value});
  });
  return evo::solve(*frame::make_training(std::move(puzzles)), run);
}

}  // namespace evo::sudoku
