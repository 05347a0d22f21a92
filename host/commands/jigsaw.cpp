// `jigsaw solve`.
#include "host/commands/jigsaw.h"

#include <fmt/format.h>

#include "host/commands/jigsaw_list.h"
#include "host/commands/jigsaw_options.h"
#include "host/commands/search_options.h"
#include "host/commands/values.h"
#include "host/process/console.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/files.h"
#include "puzzles/jigsaw/folder.h"
#include "puzzles/jigsaw/puzzle.h"
#include "puzzles/jigsaw/reading.h"
#include "puzzles/pictures/picture_files.h"

namespace evo::jigsaw {
namespace {

namespace fs = std::filesystem;

constexpr int most_pictures = 1000;

// What `solve` writes besides the picture.
struct Extras {
  fs::path order;
  fs::path seams;
  fs::path frames;

  [[nodiscard]] bool any() const { return !order.empty() || !seams.empty() || !frames.empty(); }

  void check(const RunOptions& options) const {
    if (!seams.empty()) check_picture_format(seams);
    for (const fs::path& file : {order, seams}) {
      if (is_standard_output(file)) throw InputError("--order and --seams need a file, not standard output");
      if (!file.empty()) check_writable(file);
    }
    if (frames.empty()) return;
    if (options.runs > 1) throw InputError("--frames shows one run, so it cannot go with --runs");
    check_fresh_folder(frames);
  }
};

ExitStatus solve_puzzle(Source source, const Extras& extras, RunOptions options) {
  constexpr int frame_side = 1920;
  extras.check(options);
  source.outputs = {options.output, extras.order, extras.seams};
  const Jigsaw puzzle(read_instance(options.input, source, options.threads, tell));
  if (!extras.frames.empty()) make_folders(extras.frames);

  Elite best;
  Settings settings;
  const auto watch = [&](const Settings& resolved, std::uint64_t generation, const Elite& elite) {
    if (elite.cost < best.cost) std::tie(best, settings) = std::tie(elite, resolved);
    if (extras.frames.empty()) return;
    const Picture frame = shrink_picture(assemble(puzzle.tiles(), puzzle.upright(elite)), frame_side);
    write_file(extras.frames / fmt::format("{:05}.png", generation), encode_picture(frame, ".png"));
  };
  if (extras.any()) options.on_generation = watch;
  const ExitStatus status = solve(puzzle, options);
  if (best.cost == no_cost) {
    if (extras.any()) tell("--order, --seams and --frames need one whole generation, so they were not written");
    return status;
  }

  const Solution solution = puzzle.solution(best, settings);
  if (!extras.order.empty()) write_file(extras.order, order_csv(puzzle.tiles(), solution, puzzle.mirrors()));
  if (!extras.seams.empty()) {
    write_file(extras.seams,
               encode_picture(draw_seams(puzzle.tiles(), solution), extras.seams.extension().string()));
    if (!options.quiet) {
      tell(fmt::format("{}: doubtful seams: {}", extras.seams.string(), solution.doubtful_seams()));
    }
  }
  return status;
}

void add_solve(Command& group) {
  Command& command = group.subcommand("solve", "Put a shuffled picture, or a folder of tiles, together again");
  auto& source = command.keep<Source>();
  auto& extras = command.keep<Extras>();
  command.example("jigsaw solve puzzle.png -o solved.png");
  command.example("jigsaw solve tiles/ -o solved.png --rotate --order order.csv --seams seams.png");
  add_source_options(command, source);
  auto& pictures = command.keep<std::optional<int>>();
  command.option(
      {"--pictures", "N|auto", "The tiles are of this many pictures; -o then names a folder",
       [&](const std::string& text) { pictures = text == "auto" ? 0 : read_count(text, 1, most_pictures); }});
  command.output_option({"--order", "FILE.csv", "Write which tile went where", into(extras.order)});
  command.output_option({"--seams", "PICTURE", "Write a picture of the doubtful seams", into(extras.seams)});
  command.output_option({"--frames", "FOLDER", "Write the best of each generation here", into(extras.frames)});
  RunOptions& options = add_search_options(command, kind());
  command.heading("Options");
  auto& inputs = command.keep<std::vector<fs::path>>();
  command.positional("PUZZLE...",
                     "The shuffled picture, or a folder or a zip of tiles; several are solved together",
                     [&](const std::string& text) { inputs.emplace_back(text); });
  command.option(
      {"-o,--output", "PICTURE", "Where the solved picture goes; a folder for several", into(options.output)});
  command.action([&] {
    options.input = inputs.front();
    const bool bag = pictures.value_or(1) != 1;
    if (inputs.size() == 1 && !bag) return solve_puzzle(source, extras, options);
    if (extras.any() || !source.hints.empty())
      throw InputError("--hints, --order, --seams and --frames are for one jigsaw");
    if (!bag) return solve_list(command, inputs, source, options);
    if (inputs.size() > 1 || !source.key.empty() || !source.reference.empty())
      throw InputError("--pictures takes one bag of tiles, and neither --key nor --reference");
    return solve_bag(command, pictures.value_or(0), source, options);
  });
}

}  // namespace
}  // namespace evo::jigsaw

namespace evo {

void add_jigsaw_commands(Command& program) {
  Command& group = program.subcommand("jigsaw", "Picture jigsaws of rectangular pieces");
  jigsaw::add_solve(group);
  jigsaw::add_shuffle(group);
}

}  // namespace evo
