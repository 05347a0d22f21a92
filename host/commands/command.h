// The command line's grammar. It hides CLI11, which is slow to compile, from every other file.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "host/commands/exit_status.h"

namespace evo {

struct Invocation;

// Takes an option's value. It throws InputError with the cause alone; the option and the place are added to that.
using ValueReader = std::function<void(const std::string& text)>;

// A reader that stores the text as it is.
template <class Text>
ValueReader into(Text& value) {
  return [&value](const std::string& text) { value = text; };
}

struct Option {
  std::string names;  // "-o,--output"
  std::string value;  // "FILE"; with "..." after it, the option may be repeated, and each value is read
  std::string help;
  ValueReader read;
  bool required = false;
  std::vector<std::string> choices{};  // words for a shell to offer, beside the lower-case ones of "N|fill"
};

// A command as it was defined, from which the man page and completion are made.
struct Outline {
  struct Entry {
    std::vector<std::string> names;  // "-o" and "--output", or "FILE" for a positional
    std::string value;               // empty for a flag or a positional
    std::string help;
    std::string heading;
    std::vector<std::string> choices;
  };

  std::string name;
  std::string about;
  std::vector<Entry> positionals{};
  std::vector<Entry> options{};
  std::vector<std::string> examples{};  // without the program's name
  std::vector<Outline> subcommands{};
};

// The program, or one of its subcommands.
class Command {
 public:
  Command(const std::string& name, const std::string& about, const std::string& version,
          const std::string& invoked_as);
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  ~Command();

  Command& subcommand(const std::string& name, const std::string& about);

  // Adds a line to the end of --help: the words after the program's name. A group shows its subcommands' first.
  void example(const std::string& words);

  // Later options are listed under this heading.
  void heading(const std::string& title);

  void option(const Option& option);
  void flag(const std::string& names, const std::string& help, bool& value);
  void positional(const std::string& name, const std::string& help, ValueReader read);  // always required

  // Options whose values may name a file that the command reads, or one that it writes. No action runs if an
  // output is an input, or another output. Positionals and --config count as inputs, and --output as an output.
  void input_option(const Option& option);
  void output_option(const Option& option);

  // Adds --config, whose file gives any of this command's options that the command line leaves out.
  void config_option();

  // What the command does, once its options have been read.
  void action(std::function<ExitStatus()> act);

  // A new T that lives as long as the command, for its options to be read into.
  template <class T>
  T& keep() {
    return *static_cast<T*>(kept_.emplace_back(std::make_shared<T>()).get());
  }

  [[nodiscard]] Outline outline() const;

  // The program's name as it was typed.
  [[nodiscard]] const std::string& invoked_as() const;

  // Runs the action that main()'s arguments choose, or prints help. Throws InputError for bad usage.
  ExitStatus run(int count, const char* const* arguments);

  // For an action: its command as it was read, and whether run_again() called it.
  [[nodiscard]] const Invocation& invocation() const;
  [[nodiscard]] bool is_resumed() const;

  // Runs the action of an invocation that was stored. Throws InputError.
  ExitStatus run_again(const Invocation& invocation);

 private:
  struct Grammar;
  explicit Command(std::unique_ptr<Grammar> grammar);

  std::unique_ptr<Grammar> grammar_;
  std::vector<std::shared_ptr<void>> kept_;
};

}  // namespace evo
