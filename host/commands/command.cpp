// CLI11 splits the arguments. Values are read here, so that a file's are read alike.
#include "host/commands/command.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <span>

#include "host/commands/config.h"
#include "host/commands/help.h"
#include "host/commands/values.h"
#include "host/run/cluster.h"
#include "host/run/console.h"
#include "puzzles/common/errors.h"

namespace evo {
namespace {

struct Argument {
  CLI::Option* parsed;
  ValueReader read;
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

  [[nodiscard]] std::string help() const { return help_text(outline(), words); }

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

  void read_arguments() const {
    std::vector<ConfigEntry> entries;
    if (config != nullptr && config->count() > 0) {
      Cluster::launched().keep_input(config->results().back());
      entries = read_config(config->results().back(), option_names());
    }
    for (const Argument& argument : arguments) {
      const std::string name = argument.parsed->get_name();
      const auto entry = std::ranges::find(entries, argument.long_name(), &ConfigEntry::name);
      if (argument.parsed->count() > 0) {
        const std::span given(argument.parsed->results());
        for (const std::string& text : argument.many ? given : given.last(1)) {
          in_context(name, [&] { argument.read(text); });
        }
      } else if (entry != entries.end()) {
        in_context(entry->place + ": " + entry->name, [&] {
          if (entry->value.empty() && !argument.is_flag) throw InputError("it needs a value");
          argument.read(entry->value.empty() ? "true" : entry->value);
        });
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
  auto child = std::make_unique<Grammar>(
      Grammar{nullptr, parent.app->add_subcommand(name, about), parent.invoked_as, parent.words + " " + name});
  return *parent.subcommands.emplace_back(new Command(std::move(child)));
}

void Command::example(const std::string& words) { grammar_->examples.push_back(words); }

void Command::heading(const std::string& title) { grammar_->heading = title; }

void Command::option(const Option& option) {
  const std::string about = option.help + (option.required ? " [required]" : "");
  grammar_->arguments.push_back({.parsed = grammar_->add_option(option.names, option.value, about),
                                 .read = option.read,
                                 .required = option.required,
                                 .choices = option.choices});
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
  grammar_->arguments.push_back({.parsed = parsed, .read = std::move(read), .required = true, .many = many});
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
  const Grammar& command = grammar_->chosen();
  if (const auto extras = grammar_->app->remaining(true); !extras.empty())
    throw command.unexpected(extras.front());
  if (!command.action) {
    tell(command.help());
    return ExitStatus::bad_input;
  }
  command.read_arguments();
  return command.action();
}

}  // namespace evo
