// CLI11 splits the arguments and lays out the help. Values are read here, so that a file's are read alike.
#include "host/commands/command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <span>

#include "host/cluster/cluster.h"
#include "host/commands/config.h"
#include "host/commands/values.h"
#include "host/process/console.h"
#include "host/store/list_records.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/files.h"

namespace evo {
namespace {

// CLI11's help, with descriptions wrapped to the terminal.
struct WrappingFormatter : CLI::Formatter {
  std::string make_option_opts(const CLI::Option* option) const override { return " " + option->get_type_name(); }

  std::string make_option_desc(const CLI::Option* option) const override {
    winsize terminal{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal);
    const int page = terminal.ws_col == 0 ? 100 : std::clamp(terminal.ws_col - 1, 60, 120);
    std::string text = option->get_description();
    const std::string hang(text.find('\n') < text.size() ? 4 : 0, ' ');  // under the items of a list
    const std::size_t width = page - get_column_width() - hang.size();
    RE2::GlobalReplace(&text, fmt::format(R"((?m)(.{{0,{}}}\S)(?: |$))", width - 1), "\\1\n" + hang);
    RE2::GlobalReplace(&text, "\n *(\n|$)", "\\1");
    return text;
  }
};

// A group shows the first of each of its commands'.
std::vector<std::string> examples_of(const Outline& command) {
  std::vector<std::string> all = command.examples;
  for (const Outline& subcommand : command.subcommands) {
    if (const std::vector<std::string> theirs = examples_of(subcommand); !theirs.empty()) all.push_back(theirs[0]);
  }
  return all;
}

struct Argument {
  CLI::Option* parsed;
  ValueReader read;
  Paths* files = nullptr;  // the command's inputs or its outputs, if the value may name one
  bool required = false;
  bool is_flag = false;
  bool many = false;
  std::vector<std::string> choices{};

  [[nodiscard]] std::string long_name() const {
    return parsed->get_lnames().empty() ? "" : parsed->get_lnames().front();
  }
};

}  // namespace

struct Command::Grammar {
  std::unique_ptr<CLI::App> root;  // of the program alone
  CLI::App* app = nullptr;
  std::string invoked_as;
  std::string words;  // "evopuzzle jigsaw solve"

  std::vector<std::unique_ptr<Command>> subcommands{};
  std::vector<Argument> arguments{};
  std::vector<std::string> examples{};
  std::string heading = "Options";
  CLI::Option* config = nullptr;
  std::function<ExitStatus()> action{};
  Paths inputs{}, outputs{};
  Invocation invocation{};
  bool resumed = false;

  // The deepest command that the arguments name.
  Grammar& chosen() {
    for (const auto& command : subcommands) {
      if (command->grammar_->app->parsed()) return command->grammar_->chosen();
    }
    return *this;
  }

  [[nodiscard]] Outline outline() const {
    Outline whole{.name = app->get_name(), .about = app->get_description(), .examples = examples};
    for (const CLI::Option* option : app->get_options()) {
      Outline::Entry entry{{}, "", option->get_description(), option->get_group(), {}};
      if (option->get_positional()) {
        entry.names = {option->get_name(true) + (option->get_allow_extra_args() ? "..." : "")};
        whole.positionals.push_back(entry);
        continue;
      }
      for (const std::string& name : option->get_snames()) entry.names.push_back("-" + name);
      for (const std::string& name : option->get_lnames()) entry.names.push_back("--" + name);
      entry.value = option->get_type_name();
      const auto argument = std::ranges::find(arguments, option, &Argument::parsed);
      if (argument != arguments.end()) entry.choices = argument->choices;
      whole.options.push_back(entry);
    }
    for (const auto& command : subcommands) whole.subcommands.push_back(command->outline());
    return whole;
  }

  [[nodiscard]] std::string help() const {
    WrappingFormatter formatter;
    formatter.column_width(subcommands.empty() ? 28 : 14);
    formatter.label("Positionals", "Arguments");
    formatter.label("SUBCOMMAND", "COMMAND");
    const std::string start = "\n  " + words.substr(0, words.find(' ')) + " ";
    app->footer(fmt::format("Examples:{}{}", start, fmt::join(examples_of(outline()), start)));
    for (CLI::Option* option : app->get_options())
      option->required(option->get_positional());  // for the usage line
    const std::string text = formatter.make_help(app, words, CLI::AppFormatMode::Normal);
    return CLI::detail::find_and_replace(text + '\n', "\n\n\n", "\n\n");
  }

  [[nodiscard]] std::vector<std::string> option_names() const {
    std::vector<std::string> names;
    for (const Argument& argument : arguments) {
      if (!argument.long_name().empty()) names.push_back(argument.long_name());
    }
    return names;
  }

  [[nodiscard]] std::vector<std::string> subcommand_names() const {
    std::vector<std::string> names(subcommands.size());
    std::ranges::transform(subcommands, names.begin(),
                           [](const auto& command) { return command->grammar_->app->get_name(); });
    return names;
  }

  [[nodiscard]] InputError misuse(const std::string& cause) const {
    return InputError{fmt::format("{}\nsee '{} --help'", cause, words)};
  }

  [[nodiscard]] InputError unexpected(const std::string& word) const {
    const auto hint = [](std::string_view dashes, const std::optional<std::string>& meant) {
      return meant ? fmt::format("; did you mean {}{}?", dashes, *meant) : "";
    };
    if (word.size() > 1 && word.starts_with('-')) {
      const std::string name = word.substr(0, word.find('='));
      return misuse("there is no option " + name + hint("--", likely_meant(name.substr(2), option_names())));
    }
    if (subcommands.empty()) return misuse(fmt::format("'{}' is one argument too many", word));
    std::vector<std::string> deeper;
    for (const auto& group : subcommands) {
      if (std::ranges::count(group->grammar_->subcommand_names(), word) == 0) continue;
      deeper.push_back(group->grammar_->app->get_name());
    }
    if (!deeper.empty()) {
      return misuse(fmt::format("'{}' comes after a puzzle's name: {}", word, fmt::join(deeper, ", ")));
    }
    return misuse(
        fmt::format("there is no command '{}'{}", word, hint("", likely_meant(word, subcommand_names()))));
  }

  void read(const Argument& argument, const std::string& place, const std::string& text) {
    in_context(place, [&] { argument.read(text); });
    if (argument.files != nullptr) argument.files->emplace_back(text);
    invocation.arguments.emplace_back(argument.long_name(), text);
  }

  [[nodiscard]] ExitStatus act() const {
    check_outputs(inputs, outputs);
    return action();
  }

  void read_arguments() {
    inputs = outputs = {};
    invocation.arguments.clear();
    std::vector<ConfigEntry> entries;
    if (config != nullptr && config->count() > 0) {
      Cluster::launched().keep_input(inputs.emplace_back(config->results().back()));
      entries = read_config(inputs.back(), option_names());
    }
    for (const Argument& argument : arguments) {
      const std::string name = argument.parsed->get_name();
      const auto entry = std::ranges::find(entries, argument.long_name(), &ConfigEntry::name);
      if (argument.parsed->count() > 0) {
        const std::span given(argument.parsed->results());
        for (const std::string& text : argument.many ? given : given.last(1)) read(argument, name, text);
      } else if (entry != entries.end()) {
        const std::string place = entry->place + ": " + entry->name;
        if (entry->value.empty() && !argument.is_flag) throw InputError(place + ": it needs a value");
        read(argument, place, entry->value.empty() ? "true" : entry->value);
      } else if (argument.required) {
        throw misuse(name + " is required");
      }
    }
  }

  // Of an option given twice, the last counts, so that a script's caller can override the script.
  [[nodiscard]] CLI::Option* add_option(const std::string& names, const std::string& value,
                                        const std::string& about) const {
    return app->add_option(names, CLI::callback_t{}, about)->type_name(value)->take_last()->group(heading);
  }
};

Command::Command(const std::string& name, const std::string& about, const std::string& version,
                 const std::string& invoked_as) {
  auto root = std::make_unique<CLI::App>(about, name);
  CLI::App* app = root.get();
  app->option_defaults()->group("Options");
  app->set_help_flag("-h,--help", "Show this help");
  app->set_version_flag("--version", name + " " + version, "Show the version");
  app->allow_extras()->require_subcommand(0, 1);  // subcommands inherit these
  grammar_ = std::make_unique<Grammar>(Grammar{std::move(root), app, invoked_as, name});
}

Command::Command(std::unique_ptr<Grammar> grammar) : grammar_(std::move(grammar)) {}

Command::~Command() = default;

Command& Command::subcommand(const std::string& name, const std::string& about) {
  Grammar& parent = *grammar_;
  auto child =
      std::make_unique<Grammar>(Grammar{nullptr, parent.app->add_subcommand(name, about)->group("Commands"),
                                        parent.invoked_as, parent.words + " " + name});
  child->invocation.words = parent.invocation.words;
  child->invocation.words.push_back(name);
  return *parent.subcommands.emplace_back(new Command(std::move(child)));
}

void Command::example(const std::string& words) { grammar_->examples.push_back(words); }

void Command::heading(const std::string& title) { grammar_->heading = title; }

void Command::option(const Option& option) {
  const std::string about = option.help + (option.required ? " [required]" : "");
  grammar_->arguments.push_back({.parsed = grammar_->add_option(option.names, option.value, about),
                                 .read = option.read,
                                 .required = option.required,
                                 .many = option.value.ends_with("...") && !option.value.ends_with(",..."),
                                 .choices = option.choices});
  if (Argument& added = grammar_->arguments.back(); added.long_name() == "output")
    added.files = &grammar_->outputs;
}

void Command::input_option(const Option& option) {
  this->option(option);
  grammar_->arguments.back().files = &grammar_->inputs;
}

void Command::output_option(const Option& option) {
  this->option(option);
  grammar_->arguments.back().files = &grammar_->outputs;
}

void Command::flag(const std::string& names, const std::string& help, bool& value) {
  grammar_->arguments.push_back({.parsed = grammar_->app->add_flag(names, help)->group(grammar_->heading),
                                 .read = [&value](const std::string& text) { value = read_switch(text); },
                                 .is_flag = true});
}

// A name that ends in "..." takes one or more, and reads each in turn.
void Command::positional(const std::string& name, const std::string& help, ValueReader read) {
  const bool many = name.ends_with("...");
  CLI::Option* const parsed = grammar_->app->add_option(name.substr(0, name.find('.')), CLI::callback_t{}, help);
  if (many) parsed->expected(1, -1)->allow_extra_args();
  grammar_->arguments.push_back(
      {.parsed = parsed, .read = std::move(read), .files = &grammar_->inputs, .required = true, .many = many});
}

void Command::config_option() {
  grammar_->config =
      grammar_->add_option("--config", "FILE", "Read options from lines of 'name = value', or from a run's JSON");
}

void Command::action(std::function<ExitStatus()> act) { grammar_->action = std::move(act); }

Outline Command::outline() const { return grammar_->outline(); }

const std::string& Command::invoked_as() const { return grammar_->invoked_as; }

ExitStatus Command::run(int count, const char* const* arguments) {
  std::vector<const char*> given(arguments, arguments + count);
  if (count > 1 && given[1] == std::string_view("help")) {
    given.erase(given.begin() + 1);
    given.push_back("--help");
  }
  try {
    grammar_->app->parse(count, given.data());
  } catch (const CLI::CallForHelp&) {
    print(grammar_->chosen().help());
    return ExitStatus::done;
  } catch (const CLI::CallForVersion& version) {
    print(std::string(version.what()) + "\n");
    return ExitStatus::done;
  } catch (const CLI::ParseError& error) {
    throw grammar_->chosen().misuse(error.what());
  }
  Grammar& command = grammar_->chosen();
  std::vector<std::string> extras = grammar_->app->remaining(true);
  std::erase(extras, "--");
  if (!extras.empty()) throw command.unexpected(extras.front());
  if (!command.action) {
    tell(command.help());
    return ExitStatus::bad_input;
  }
  command.read_arguments();
  return command.act();
}

const Invocation& Command::invocation() const { return grammar_->invocation; }

bool Command::is_resumed() const { return grammar_->resumed; }

// Only a command that takes --run-dir can have stored an invocation.
ExitStatus Command::run_again(const Invocation& invocation) {
  Grammar* command = grammar_.get();
  for (const std::string& word : invocation.words) {
    const std::vector<std::string> names = command->subcommand_names();
    const auto name = std::ranges::find(names, word);
    if (name == names.end()) throw command->unexpected(word);
    command = command->subcommands[name - names.begin()]->grammar_.get();
  }
  for (const auto& [name, text] : invocation.arguments) {
    const auto argument = std::ranges::find(command->arguments, name, &Argument::long_name);
    if (argument == command->arguments.end()) throw command->unexpected("--" + name);
    command->read(*argument, argument->parsed->get_name(), text);
  }
  command->resumed = true;
  return command->act();
}

}  // namespace evo
