// Laying out a command's help in two columns.
#include "host/commands/help.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <sstream>

namespace evo {
namespace {

constexpr std::size_t option_column = 28;
constexpr std::size_t command_column = 14;

std::size_t page_width() {
  winsize terminal{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal) != 0 || terminal.ws_col == 0) return 100;
  return std::clamp<std::size_t>(terminal.ws_col - 1, 60, 120);
}

// A line of `about` that is indented is an item of a list, and hangs.
std::string row(const std::string& name, const std::string& about, std::size_t column) {
  const std::size_t width = page_width();
  std::string text;
  std::string line = "  " + name;
  const auto start_line = [&](std::size_t indent) {
    text += line + "\n";
    line.assign(indent, ' ');
  };
  if (line.size() >= column) start_line(column);
  line.resize(column, ' ');
  std::istringstream paragraphs(about);
  for (std::string paragraph; std::getline(paragraphs, paragraph);) {
    const std::size_t indent = paragraph.starts_with(' ') ? 2 : 0;
    if (line.size() > column) start_line(column + indent);
    std::istringstream words(paragraph);
    for (std::string word; words >> word; line += word) {
      if (line.back() != ' ' && line.size() + 1 + word.size() > width) start_line(column + 2 * indent);
      if (line.back() != ' ') line += ' ';
    }
  }
  return text + line + "\n";
}

// Under their headings, in the order in which those first come.
std::string option_rows(std::vector<Outline::Entry> options) {
  std::string text;
  while (!options.empty()) {
    const std::string heading = options.front().heading;
    text += "\n" + heading + ":\n";
    for (const Outline::Entry& option : options) {
      if (option.heading != heading) continue;
      const std::string value = option.value.empty() ? "" : " " + option.value;
      text += row(fmt::format("{}{}", fmt::join(option.names, ", "), value), option.help, option_column);
    }
    std::erase_if(options, [&](const Outline::Entry& option) { return option.heading == heading; });
  }
  return text;
}

// A group shows the first of each of its commands'.
std::vector<std::string> examples_of(const Outline& command) {
  std::vector<std::string> all = command.examples;
  for (const Outline& subcommand : command.subcommands) {
    const std::vector<std::string> theirs = examples_of(subcommand);
    if (!theirs.empty()) all.push_back(theirs.front());
  }
  return all;
}

}  // namespace

std::string help_text(const Outline& command, const std::string& words) {
  std::string text = fmt::format("{}\nUsage: {} {}", command.about, words,
                                 command.subcommands.empty() ? "[OPTIONS]" : "COMMAND ...");
  for (const Outline::Entry& positional : command.positionals) text += " " + positional.names.front();
  text += command.positionals.empty() ? "\n" : "\n\nArguments:\n";
  for (const Outline::Entry& positional : command.positionals) {
    text += row(positional.names.front(), positional.help, option_column);
  }
  if (!command.subcommands.empty()) text += "\nCommands:\n";
  for (const Outline& subcommand : command.subcommands)
    text += row(subcommand.name, subcommand.about, command_column);
  text += option_rows(command.options) + "\nExamples:\n";
  for (const std::string& example : examples_of(command)) {
    text += fmt::format("  {} {}\n", words.substr(0, words.find(' ')), example);
  }
  return text;
}

}  // namespace evo
