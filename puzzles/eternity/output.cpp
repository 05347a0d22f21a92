// The choice of a board's format, and its form for people.
#include "puzzles/eternity/output.h"

#include <fmt/format.h>

#include <algorithm>

#include "puzzles/common/files.h"
#include "puzzles/eternity/board_files.h"
#include "puzzles/eternity/drawing.h"
#include "puzzles/eternity/rules.h"
#include "puzzles/pictures/picture_files.h"

namespace evo::eternity {
namespace {

// `|` stands between two cells that mismatch, and `===` under the upper of two.
std::string marked_grid(const PieceSet& set, const Board& board, const std::vector<Seam>& mismatches) {
  const int width = set.instance.width;
  const std::size_t digits = std::max<std::size_t>(3, std::to_string(std::ranges::max(set.numbers)).size());
  const auto mismatched = [&](int cell, Side side) {
    return std::ranges::count(mismatches, Seam{cell, side}) != 0;
  };
  std::string text;
  for (int first = 0; first < set.instance.cells(); first += width) {
    std::string row;
    std::string under;
    for (int cell = first; cell < first + width; ++cell) {
      const std::string name = placement_name(set, board[cell]);
      row += fmt::format("{:>{}}{}", name, digits + 2, mismatched(cell, east) ? '|' : ' ');
      under += std::string(digits + 2, mismatched(cell, south) ? '=' : ' ') + ' ';
    }
    for (const std::string& line : {row, under}) {
      if (const std::size_t last = line.find_last_not_of(' '); last != std::string::npos) {
        text += line.substr(0, last + 1) + '\n';
      }
    }
  }
  return text;
}

}  // namespace

int clues_held(const PieceSet& set, const Board& board) {
  const Board clues = known_clues(set);
  return count_placed(clues) - static_cast<int>(broken_clues(set.instance, clues, board).size());
}

std::string placement_name(const PieceSet& set, Placement placed) {
  return placed == empty ? "---/-" : fmt::format("{}/{}", set.numbers[piece_of(placed)], turns_of(placed));
}

std::string board_standing(const PieceSet& set, const Board& board, std::string_view marks) {
  const Instance& instance = set.instance;
  const Verdict verdict = judge(instance, board);
  std::string standing = fmt::format("{} of {} edges match", verdict.score, instance.inner_edges());
  if (!verdict.mismatches.empty()) standing += fmt::format(", and {}{} do not", verdict.mismatches.size(), marks);
  if (verdict.placed != instance.cells())
    standing += fmt::format("; {} of {} pieces placed", verdict.placed, instance.cells());
  if (const int clues = count_placed(known_clues(set)); clues != 0)
    standing += fmt::format("; clues that hold: {} of {}", clues_held(set, board), clues);
  return standing;
}

std::string board_text(const PieceSet& set, const Board& board) {
  const Verdict verdict = judge(set.instance, board);
  return fmt::format("{}{}\n{}\n", verdict.placed == 0 ? "" : marked_grid(set, board, verdict.mismatches),
                     link_of(set, board), board_standing(set, board, " (marked | or =)"));
}

void check_board_format(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (std::ranges::count(std::array{".url", ".et2", ".txt", ".svg", ".html"}, extension) != 0) return;
  if (extension.empty() && is_stream(path)) return;
  try {
    check_picture_format(path);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}; a board may also be .url, .et2, .txt, .svg or .html", error.what()));
  }
}

std::string board_file(const PieceSet& set, const Board& board, std::string_view extension) {
  const std::string kind = lower_case(extension);
  if (kind.empty() || kind == ".url") return link_of(set, board) + '\n';
  if (kind == ".et2") return et2_of(set, board);
  if (kind == ".txt") return editor_grid_of(set, board);
  if (kind == ".svg") return svg_of(set, board);
  if (kind == ".html") return page_of(set, board);
  return encode_picture(picture_of(set, board), kind);
}

}  // namespace evo::eternity
