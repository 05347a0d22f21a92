// Gathering labelled lines into puzzles.
#include "puzzles/frame/reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <utility>

#include "puzzles/sudoku/reading.h"

namespace evo::frame {
namespace {

constexpr std::array labels{"top", "right", "bottom", "left", "givens", "solution"};
constexpr std::size_t givens_label = 4;

struct Labelled {
  std::size_t label;  // past the end of `labels` if it has none of them
  std::string rest;
};

Labelled split_label(const Line& line) {
  const std::string text = lower_case(line.text.substr(line.text.find_first_not_of(",;\t \"")));
  const std::size_t end = std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz"), text.size());
  const std::size_t label = std::ranges::find(labels, text.substr(0, end)) - labels.begin();
  std::string_view rest = std::string_view(text).substr(end);
  for (const char* part : {":=", "\"", ",;\t"}) {
    rest = trimmed(rest, " ");
    if (rest.find_first_of(part) == 0) rest.remove_prefix(1);
  }
  if (std::ranges::count(rest, '"') == 1) rest = trimmed(rest, "\",;");  // the whole line was one quoted field
  const bool is_title = rest.find_first_of("abcdefghijklmnopqrstuvwyz") == 0 && text.find(':') != end;
  return {is_title ? labels.size() : label, std::string(rest)};
}

std::uint8_t read_sum(const std::string& field) {
  if (field.empty() || (field.size() == 1 && field.find_first_of(".-_*?x0") == 0)) return 0;
  const std::optional<double> sum = parse<double>(field);
  if (!sum || *sum < 6 || *sum > 24 || *sum != std::floor(*sum)) {
    throw InputError(
        fmt::format("'{}' is not a sum of three different digits, from 6 to 24, nor '.' for none", field));
  }
  return static_cast<std::uint8_t>(*sum);
}

// One puzzle, while its lines come in.
class Draft {
 public:
  explicit Draft(std::size_t line) : entry_{line, {.frame = sudoku::Frame{}}} {}

  [[nodiscard]] bool has(std::size_t label) const { return seen_[label]; }

  void take(const Line& line, const Labelled& labelled) {
    seen_[labelled.label] = true;
    last_label_ = labelled.label;
    if (labelled.label == givens_label) givens_ = {line.number, labelled.rest};
    if (labelled.label < givens_label) attempt(line.number, [&] { read_side(labelled); });
  }

  // The givens may go on as a grid. Other cells or sums have lost their label; anything else is a title.
  void take_unlabelled(const Line& line) {
    if (last_label_ == givens_label) {
      const bool complete = std::ranges::count_if(givens_.text, is_cell) >= 81;
      if (!complete) return void(givens_.text += '\n' + line.text);
    }
    const auto cells = std::ranges::count_if(line.text, is_cell);
    if (last_label_ > givens_label || cells < 9 || 3 * cells < std::ssize(line.text) ||
        line.text.find('-') != std::string::npos)
      return;
    attempt(line.number, [] { throw InputError("this line needs a label: top, right, bottom, left or givens"); });
  }

  sudoku::Entry finish() {
    if (givens_.text.find_first_not_of(",;\t \n") != std::string::npos)
      attempt(givens_.number, [&] { read_givens(); });
    attempt(entry_.line, [&] {
      for (std::size_t side = 0; side < givens_label; ++side) {
        if (!seen_[side]) throw InputError(fmt::format("this puzzle has no line '{}:'", labels[side]));
      }
      if (const std::string clash = clash_in(entry_.clues); !clash.empty()) throw InputError(clash);
    });
    return entry_;
  }

 private:
  static bool is_cell(char symbol) { return symbol == '.' || (symbol >= '0' && symbol <= '9'); }

  // The first fault is kept, with its line.
  template <class Work>
  void attempt(std::size_t line, Work work) {
    try {
      if (entry_.fault.empty()) work();
    } catch (const InputError& error) {
      entry_.line = line;
      entry_.fault = error.what();
    }
  }

  void read_side(const Labelled& labelled) {
    std::vector<std::string> fields = Line{0, labelled.rest}.fields();
    while (fields.size() > 9 && fields.back().empty()) fields.pop_back();
    if (fields.size() != 9) {
      throw InputError(fmt::format("'{}:' needs nine sums, with '.' for none, and has {}", labels[labelled.label],
                                   labelled.rest.empty() ? 0 : fields.size()));
    }
    std::ranges::transform(fields, &entry_.clues.frame->at(sudoku::sides[labelled.label], 0), read_sum);
  }

  void read_givens() {
    const sudoku::Entry grid = sudoku::read_puzzles(Text("'givens:'", givens_.text), sudoku::Shape{}).front();
    if (!grid.fault.empty()) throw InputError("'givens:': " + grid.fault);
    entry_.clues.givens = grid.clues.givens;
  }

  sudoku::Entry entry_;
  std::bitset<labels.size()> seen_;
  std::size_t last_label_ = 0;
  Line givens_;
};

}  // namespace

std::vector<sudoku::Entry> read_puzzles(const Text& text) {
  std::vector<sudoku::Entry> entries;
  std::optional<Draft> draft;
  for (const Line& line : text.lines()) {
    const Labelled labelled = line.is_blank() ? Labelled{labels.size(), ""} : split_label(line);
    if (labelled.label == labels.size()) {
      if (draft) draft->take_unlabelled(line);
      continue;
    }
    if (draft && draft->has(labelled.label)) entries.push_back(std::exchange(draft, std::nullopt)->finish());
    if (!draft) draft.emplace(line.number);
    draft->take(line, labelled);
  }
  if (!draft)
    throw InputError(text.name() + " has no Frame Sudoku: no line starts with top:, right:, bottom: or left:");
  entries.push_back(draft->finish());
  return entries;
}

}  // namespace evo::frame
