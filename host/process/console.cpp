// The standard streams, and the one line on a terminal that is drawn over.
#include "host/process/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ranges>

#include "puzzles/common/files.h"

namespace evo {
namespace {

constexpr std::string_view clear_to_end = "\x1b[K";

bool line_is_drawn = false;  // a process has one terminal

// Each entry is a letter for its stream, its text, and a zero.
thread_local std::string* transcript = nullptr;
constexpr char was_printed = 'o', was_told = 'e';

bool transcribe(char stream, std::string_view text) {
  if (transcript != nullptr) *transcript += stream + std::string(text) + '\0';
  return transcript != nullptr;
}

std::vector<std::string_view> entries_of(std::string_view bytes) {
  std::vector<std::string_view> entries;
  for (const auto entry : std::views::split(bytes, '\0')) {
    if (!entry.empty()) entries.emplace_back(entry.begin(), entry.end());
  }
  return entries;
}

std::vector<std::string> texts_of(std::string_view bytes, char stream) {
  std::vector<std::string> texts;
  for (const std::string_view entry : entries_of(bytes)) {
    if (entry.front() == stream) texts.emplace_back(entry.substr(1));
  }
  return texts;
}

void to_standard_error(const std::string& text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void erase_line() {
  if (line_is_drawn) to_standard_error("\r" + std::string(clear_to_end));
  line_is_drawn = false;
}

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

void print(std::string_view lines) {
  if (transcribe(was_printed, lines)) return;
  erase_line();
  std::fflush(stdout);  // what the caller printed comes first
  write_file("-", lines);
}

void tell(std::string_view line) {
  if (transcribe(was_told, line)) return;
  erase_line();
  to_standard_error(std::string(line) + '\n');
}

void warn(std::string_view line) { tell("warning: " + std::string(line)); }

void redraw(std::string_view line) {
  // A line that wraps cannot be drawn over, and a job in the background would draw over the shell's prompt.
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  if (foreground > 0 && foreground != getpgrp()) return;
  to_standard_error("\r" + std::string(line.substr(0, terminal_columns() - 1)) + std::string(clear_to_end));
  line_is_drawn = true;
}

bool can_redraw() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) == 1 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

void show_progress(std::string_view line) {
  can_redraw() ? redraw(line) : to_standard_error(std::string(line) + '\n');
}

Transcript::Transcript() { transcript = &bytes_; }

Transcript::~Transcript() { transcript = nullptr; }

std::vector<std::string> Transcript::printed() const { return texts_of(bytes_, was_printed); }

std::vector<std::string> Transcript::told() const { return texts_of(bytes_, was_told); }

void Transcript::replay(std::string_view bytes) {
  for (const std::string_view entry : entries_of(bytes))
    (entry.front() == was_printed ? print : tell)(entry.substr(1));
}

std::string table(const std::vector<std::vector<std::string>>& rows) {
  constexpr std::size_t gap = 2;
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column + 1 < row.size(); ++column) {
      widths[column] = std::max(widths[column], row[column].size());
    }
  }
  std::string lines;
  for (const auto& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      lines += row[column];
      if (column + 1 < row.size()) lines.append(widths[column] + gap - row[column].size(), ' ');
    }
    lines += '\n';
  }
  return lines;
}

}  // namespace evo
