// The commands that belong to no puzzle.
#include "host/commands/program.h"

#include "host/cluster/workers.h"
#include "host/commands/compare.h"
#include "host/commands/completion.h"
#include "host/commands/lists.h"
#include "host/commands/man_page.h"
#include "host/commands/search_options.h"
#include "host/commands/selftest.h"
#include "host/process/console.h"
#include "host/process/signals.h"
#include "host/report/devices.h"
#include "host/report/html.h"
#include "host/report/status.h"

namespace evo {
namespace {

RunOptions& options_with_directory(Command& command) {
  RunOptions& options = keep_run_options(command);
  command.positional("DIR", "A run's directory", into(options.run_dir));
  return options;
}

void add_resume(Command& program, const PuzzleKinds& kinds, const CommandRunner& run) {
  Command& command = program.subcommand(
      "resume", "Continue a run, a list or a comparison exactly where it was saved, on any device");
  command.example("resume runs/night");
  command.example("resume runs/night --time 8h --device cuda:1");
  RunOptions& options = options_with_directory(command);
  command.option(
      {"-o,--output", "FILE", "Where the result goes [where the run was to write it]", into(options.output)});
  add_resume_options(command, options);
  command.action([&] {
    if (holds_comparison(options.run_dir)) return resume_comparison(options, kinds, run);
    check_outputs(RunDirectory::records(options.run_dir), {options.output});
    return holds_list(options.run_dir) ? resume_list(program, options) : resume(kinds, options);
  });
}

void add_status(Command& program) {
  Command& command =
      program.subcommand("status", "Show how a run is going or how it ended, or every run in a folder");
  command.example("status runs/night");
  command.example("status runs");
  RunOptions& options = options_with_directory(command);
  command.flag("--json", "Print a line of JSON for each run", options.json);
  command.action([&] {
    print_status(options);
    return ExitStatus::done;
  });
}

void add_report(Command& program, const PuzzleKinds& kinds) {
  Command& command =
      program.subcommand("report", "Write a run's settings, curves and best result as one HTML page");
  command.example("report runs/night -o night.html");
  RunOptions& options = options_with_directory(command);
  command.option({"-o,--output", "FILE", "Where the page goes [DIR/report.html]", into(options.output)});
  command.action([&] {
    if (holds_list(options.run_dir))
      throw InputError(options.run_dir.string() + " is a list, and a report is of one run; 'status' shows a list");
    const RunDirectory directory(options.run_dir);
    const std::filesystem::path page = options.output.empty() ? options.run_dir / "report.html" : options.output;
    check_outputs(RunDirectory::records(options.run_dir), {page});
    check_writable(page);
    write_file(page, report_page(directory, kinds));
    if (!is_stream(page)) print(page.string() + "\n");
    return ExitStatus::done;
  });
}

void add_devices(Command& program) {
  Command& command = program.subcommand("devices", "List the CPU and the GPUs");
  command.example("devices");
  command.example("devices --json");
  bool& json = command.keep<bool>();
  command.flag("--json", "Print a line of JSON for each device", json);
  command.action([&] {
    print_devices(json);
    return ExitStatus::done;
  });
}

void add_selftest(Command& program, const PuzzleKinds& kinds) {
  Command& command = program.subcommand("selftest", "Check every puzzle's kernels on a device against the CPU");
  command.example("selftest --device cuda");
  RunOptions& options = keep_run_options(command);
  add_device_options(command, options);
  command.action([&] { return selftest(kinds, options); });
}

void add_completion(Command& program) {
  Command& command = program.subcommand("completion", "Print a script with which a shell completes commands");
  command.example("completion bash > completion.bash");
  auto& shell = command.keep<std::string>();
  command.positional("SHELL", "bash, zsh or fish", into(shell));
  command.action([&] {
    print(completion_script(program.outline().name, shell));
    return ExitStatus::done;
  });
}

void add_man(Command& program) {
  Command& command = program.subcommand("man", "Print the man page, which has every command's help");
  command.example("man > manual.1");
  command.action([&] {
    print(man_page(program.outline(), EVO_VERSION));
    return ExitStatus::done;
  });
}

// A command's options are read into it once, so each one that is run takes a program of its own.
class Program {
 public:
  Program(const std::vector<PuzzleRow>& puzzles, const ProgramTitle& title, const std::string& invoked_as)
      : command(title.name, title.about, EVO_VERSION, invoked_as),
        run_alone_([&puzzles, &title, invoked_as](const std::vector<std::string>& words) {
          std::vector<const char*> arguments{invoked_as.c_str()};
          for (const std::string& word : words) arguments.push_back(word.c_str());
          return Program(puzzles, title, invoked_as)
              .command.run(static_cast<int>(arguments.size()), arguments.data());
        }) {
    for (const PuzzleRow& row : puzzles) {
      kinds.push_back(row.kind);
      row.add_commands(command);
    }
    add_compare(command, kinds, run_alone_);
    add_resume(command, kinds, run_alone_);
    add_status(command);
    add_report(command, kinds);
    add_devices(command);
    add_selftest(command, kinds);
    add_completion(command);
    add_man(command);
  }

  Command command;
  PuzzleKinds kinds;

 private:
  CommandRunner run_alone_;
};

// The life of every rank but the first, whose status is the job's.
ExitStatus follow_orders(Cluster& cluster, const PuzzleKinds& kinds, const std::function<ExitStatus()>& run) {
  const SignalGuard signals;
  for (Order order{}; (order = serve(cluster, kinds)) != Order::go_home;) {
    if (order != Order::run_command) continue;
    cluster.receive_input();
    run();
  }
  return ExitStatus::done;
}

}  // namespace

int run_program(const std::vector<PuzzleRow>& puzzles, int count, const char* const* arguments,
                const ProgramTitle& title) {
  return exit_status_of(title.name, [&] {
    Program program(puzzles, title, count > 0 ? arguments[0] : title.name);
    if (count > 2 && arguments[1] == completion_request) {
      print(completions(program.command.outline(), {arguments + 2, arguments + count}));
      return ExitStatus::done;
    }
    const auto run = [&] { return program.command.run(count, arguments); };
    Cluster& cluster = Cluster::launched();
    return cluster.ranks().is_first() ? run() : follow_orders(cluster, program.kinds, run);
  });
}

}  // namespace evo
