// `eternity boards`: a pool of boards as a table, as lines of JSON, as links, or as a gallery.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "host/commands/eternity_options.h"
#include "host/commands/eternity_sources.h"
#include "host/commands/values.h"
#include "host/process/console.h"
#include "host/report/chart.h"
#include "host/report/json_lines.h"
#include "host/report/page.h"
#include "puzzles/common/wording.h"
#include "puzzles/eternity/board_files.h"
#include "puzzles/eternity/drawing.h"
#include "puzzles/eternity/families.h"
#include "puzzles/eternity/output.h"
#include "puzzles/eternity/puzzle.h"
#include "puzzles/eternity/rules.h"

namespace evo::eternity {
namespace {

// A page links to this many more boards of each family, and draws this many families.
constexpr std::size_t most_relatives_linked = 10;
constexpr std::size_t most_families_drawn = 60;

struct BoardsOptions {
  std::vector<std::string> sources;
  std::string pieces;
  ReadOptions read;
  int least = 0;
  bool families = false;
  std::filesystem::path output;
  bool json = false;
  bool quiet = false;
};

using Family = std::vector<const PooledBoard*>;  // best first

std::vector<Family> families_of(const std::vector<PooledBoard>& pool) {
  std::vector<Family> families;
  for (const PooledBoard& board : pool) {
    if (board.is_best_of_family) families.emplace_back();
    families[board.family - 1].push_back(&board);
  }
  return families;
}

std::string family_phrase(const Family& family) {
  const PooledBoard& best = *family.front();
  return fmt::format("family {}: {}, {} held", best.family, counted(family.size(), "board"),
                     counted(clues_held(*best.set, best.board), "clue"));
}

std::string gallery_page(const std::vector<Family>& families, const std::string& summary, bool with_relatives) {
  std::vector<Figure> figures;
  std::string rows;
  for (const Family& family : families) {
    const PooledBoard& best = *family.front();
    if (figures.size() < most_families_drawn) {
      figures.push_back({{"image/svg+xml", svg_of(*best.set, best.board)},
                         fmt::format("score {}", best.score),
                         link_of(*best.set, best.board),
                         family_phrase(family) + "; " + best.name});
    }
    std::string links;
    for (const PooledBoard* board :
         std::span(family).first(std::min(family.size(), with_relatives ? 1 + most_relatives_linked : 1)))
      links += link(link_of(*board->set, board->board), std::to_string(board->score)) + " ";
    rows += fmt::format("<tr><th>{}</th><td>{}</td></tr>\n", escaped(family_phrase(family)), links);
  }
  const std::string drawn = figures.size() < families.size() ? fmt::format("The best {} families", figures.size())
                                                             : "The best of each family";
  return page("Edge-matching boards",
              "<p>" + escaped(summary) + "</p>\n" + section(drawn, gallery(figures)) +
                  section("Every family, with links to its best boards", "<table>\n" + rows + "</table>\n"));
}

void print_pool(const std::vector<PooledBoard>& pool, const std::vector<Family>& families,
                const BoardsOptions& options) {
  std::string lines;
  std::vector<std::vector<std::string>> rows{{"score", "clues", "family", "its boards", "source"}};
  for (const PooledBoard& board : pool) {
    if (options.families && !board.is_best_of_family) continue;
    const std::size_t size = families[board.family - 1].size();
    if (options.json) {
      Json fields;
      describe_board(*board.set, board.board, fields);
      fields.update({{"family", board.family}, {"family_size", size}, {"source", board.name}});
      lines += answer_json(kind().name, board.name, fields);
    } else {
      rows.push_back({std::to_string(board.score), std::to_string(clues_held(*board.set, board.board)),
                      std::to_string(board.family), std::to_string(size), board.name});
    }
  }
  print(options.json ? lines : table(rows));
}

bool is_page(const std::filesystem::path& output) { return lower_case(output.extension().string()) == ".html"; }

void check_pool_output(const BoardsOptions& options) {
  const std::filesystem::path& output = options.output;
  if (output.empty()) return;
  if (options.json && is_standard_output(output))
    throw InputError("--json and -o cannot both take standard output");
  if (!is_page(output) && lower_case(output.extension().string()) != ".url" &&
      (!is_stream(output) || output.has_extension()))
    throw InputError(output.string() +
                     ": the name must end in .html, for a gallery, or in .url, for a list of links");
  check_writable(output);
}

ExitStatus list_boards(const BoardsOptions& options) {
  check_pool_output(options);
  BoardReader reader(options.pieces, options.read);
  Gathered gathered = gather_boards(options.sources, reader, [](const BoardReader::Read& read) {
    const Verdict verdict = judge(read.set->instance, read.board);
    if (!verdict.faults.empty()) throw InputError(read.name + ": " + verdict.faults.front());
  });
  check_outputs(gathered.files, {options.output});
  const std::size_t read = gathered.boards.size();
  std::erase_if(gathered.boards, [&](const BoardReader::Read& one) {
    const Instance& instance = one.set->instance;
    const auto keeps_clues = [&](const Board& copy) {
      return broken_clues(instance, instance.clues, copy).empty();
    };
    return judge(instance, one.board).score < options.least ||
           (!options.read.clues.empty() && std::ranges::none_of(turned_copies(instance, one.board), keeps_clues));
  });
  const std::vector<PooledBoard> pool = pool_boards(std::move(gathered.boards));
  if (pool.empty()) {
    tell(read == 0
             ? "no boards were found"
             : fmt::format("of {}, none has the score and the clues that were asked for", counted(read, "board")));
    return ExitStatus::no_answer;
  }
  const std::vector<Family> families = families_of(pool);
  const std::string summary = fmt::format("{} read; {} in {} {}; the best score is {}", counted(read, "board"),
                                          counted(pool.size(), "different one"), readable_count(families.size()),
                                          families.size() == 1 ? "family" : "families", pool.front().score);
  if (is_page(options.output)) {
    write_file(options.output, gallery_page(families, summary + ".", !options.families));
  } else if (!options.output.empty()) {
    std::string links;
    for (const PooledBoard& board : pool) {
      if (board.is_best_of_family || !options.families) links += link_of(*board.set, board.board) + '\n';
    }
    write_file(options.output, links);
  }
  if (options.json || options.output.empty()) print_pool(pool, families, options);
  if (!options.quiet) tell(summary);
  return ExitStatus::done;
}

}  // namespace

void add_boards(Command& group) {
  Command& command =
      group.subcommand("boards", "Pool boards, drop the duplicates, and group near-copies into families");
  auto& options = command.keep<BoardsOptions>();
  command.example("eternity boards runs/night board.url --families -o gallery.html");
  command.positional("SOURCE...", "Links, files of boards, run directories, or folders of any of those",
                     [&](const std::string& source) { options.sources.push_back(source); });
  command.input_option({"--pieces", "PIECES", "The set that they must be made of, which also numbers their pieces",
                        into(options.pieces)});
  add_read_options(command, options.read);
  command.option({"--least", "N", "Leave out the boards that score less", [&](const std::string& text) {
                    options.least =
                        static_cast<int>(read_count(text, 0, 2 * Instance::largest_side * Instance::largest_side));
                  }});
  command.flag("--families", "Give only the best board of each family", options.families);
  command.option({"-o,--output", "PAGE.html|LIST.url",
                  "Write a gallery, or a link on each line, in place of the table", into(options.output)});
  command.flag("--json", "Print a line of JSON for each board", options.json);
  command.flag("-q,--quiet", "Do not print the summary", options.quiet);
  command.action([&] { return list_boards(options); });
}

}  // namespace evo::eternity
