// A program with one puzzle, made as evopuzzle is.
#include "host/commands/program.h"
#include "host/commands/search_options.h"
#include "host/commands/values.h"
#include "tests/support/queens/queens.h"

namespace {

void add_commands(evo::Command& program) {
  evo::Command& command = program.subcommand("queens", "Place queens so that none attacks another");
  command.example("queens 8 --seed 1");
  evo::RunOptions& options = evo::add_search_options(command, queens::kind());
  command.positional("SIZE", "The board's side", evo::into(options.input));
  command.option({"-o,--output", "FILE", "Where the board goes", evo::into(options.output)});
  command.action([&] {
    return evo::solve(*queens::make_puzzle(static_cast<int>(evo::read_count(options.input, 1, 256))), options);
  });
}

}  // namespace

int main(int argc, char** argv) { return evo::run_program({{&queens::kind(), add_commands}}, argc, argv); }
