// The shells' scripts, and the answers to their requests.
#include "host/commands/completion.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "puzzles/common/errors.h"

namespace evo {
namespace {

constexpr std::string_view bash_script = R"sh(# shellcheck shell=bash
_{0}() {{
  mapfile -t COMPREPLY < <("${{1/#\~/$HOME}}" {1} "${{COMP_WORDS[@]:1:COMP_CWORD-1}}" "$2" 2>/dev/null | cut -f1)
}}
complete -o default -F _{0} {0}
)sh";

// It works both when it is sourced and when it is a file of fpath.
constexpr std::string_view zsh_script = R"sh(#compdef {0}
_{0}() {{
  local -a offers=(${{(f)"$(${{~words[1]}} {1} "${{(@)words[2,CURRENT-1]}}" "$PREFIX" 2>/dev/null)"}})
  offers=("${{(@)offers/$'\t'/:}}")
  _describe {0} offers || _files
}}
if [[ $funcstack[1] == _{0} ]]; then _{0} "$@"; else compdef _{0} {0}; fi
)sh";

constexpr std::string_view fish_script = R"sh(function __{0}_offers
  set -l words (commandline --current-process --tokenize --cut-at-cursor)
  set -l word (commandline --current-token --cut-at-cursor)
  $words[1] {1} $words[2..] "$word" 2>/dev/null | string match --regex '.+'
  or __fish_complete_path "$word"
end
complete --command {0} --no-files --arguments '(__{0}_offers)'
)sh";

// Those given, and the literal ones of a value such as "FILE|none|all".
std::vector<std::string> choices_of(const Outline::Entry& option) {
  std::vector<std::string> words = option.choices;
  for (std::size_t start = 0; start < option.value.size();) {
    const std::size_t end = std::min(option.value.find('|', start), option.value.size());
    if (std::islower(option.value[start]) != 0) words.push_back(option.value.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

}  // namespace

std::string completion_script(const std::string& program, const std::string& shell) {
  if (shell == "bash") return fmt::format(bash_script, program, completion_request);
  if (shell == "zsh") return fmt::format(zsh_script, program, completion_request);
  if (shell == "fish") return fmt::format(fish_script, program, completion_request);
  throw InputError(fmt::format("SHELL: '{}' is not one of bash, zsh, fish", shell));
}

std::string completions(const Outline& program, const std::vector<std::string>& words) {
  const Outline* command = &program;
  const Outline::Entry* awaiting = nullptr;  // the option whose value comes next
  for (std::size_t index = 0; index + 1 < words.size(); ++index) {
    const std::string& word = words[index];
    if (word == "=") continue;  // bash splits "--method=ga" in three
    awaiting = nullptr;
    for (const Outline::Entry& option : command->options) {
      if (!option.value.empty() && std::ranges::count(option.names, word) > 0) awaiting = &option;
    }
    const auto deeper = std::ranges::find(command->subcommands, word, &Outline::name);
    if (deeper != command->subcommands.end()) command = &*deeper;
  }

  std::string lines;
  const auto offer = [&](const std::string& word, std::string_view about) {
    if (!word.starts_with(words.back())) return;
    lines += about.empty() ? word + "\n" : fmt::format("{}\t{}\n", word, about.substr(0, about.find('\n')));
  };
  if (awaiting != nullptr) {
    for (const std::string& choice : choices_of(*awaiting)) offer(choice, "");
  } else if (words.back().starts_with('-')) {
    for (const Outline::Entry& option : command->options) offer(option.names.back(), option.help);
  } else {
    for (const Outline& subcommand : command->subcommands) offer(subcommand.name, subcommand.about);
  }
  return lines;
}

}  // namespace evo
