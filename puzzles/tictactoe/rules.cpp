// Lines, notation, and the walk through every game.
#include "puzzles/tictactoe/rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "puzzles/common/table.h"

namespace evo::tictactoe {
namespace {

class Prover {
 public:
  Prover(const Game& game, const Player& player, int side) : game_(game), player_(player), side_(side) {}

  Proof prove() {
    Proof proof{from({}).record, {}};
    for (Position position; proof.record.losses != 0 && !game_.over(position);) {
      proof.losing_line.push_back(from(position).towards_loss);
      position = position.after(proof.losing_line.back());
    }
    return proof;
  }

 private:
  struct Finding {
    Record record;
    int earliest_loss = std::numeric_limits<int>::max();  // in marks
    int towards_loss = 0;
  };

  Finding from(Position position) {
    if (game_.won(position)) {
      return position.side() == side_ ? Finding{{.losses = 1}, position.marks()} : Finding{{.wins = 1}};
    }
    if (game_.free(position) == 0) return {{.draws = 1}};
    const std::uint64_t key = std::uint64_t{position.own} << 32 | position.other;
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    Finding finding;
    for (Cells moves = position.side() == side_ ? player_(position) : game_.free(position); moves != 0;
         moves &= moves - 1) {
      const Finding next = from(position.after(std::countr_zero(moves)));
      finding.record += next.record;
      if (next.earliest_loss < finding.earliest_loss) {
        finding.earliest_loss = next.earliest_loss;
        finding.towards_loss = std::countr_zero(moves);
      }
    }
    return known_[key] = finding;
  }

  const Game& game_;
  const Player& player_;
  int side_;
  std::unordered_map<std::uint64_t, Finding> known_;
};

}  // namespace

std::vector<int> each_of(Cells cells) {
  std::vector<int> list;
  for (; cells != 0; cells &= cells - 1) list.push_back(std::countr_zero(cells));
  return list;
}

char Position::mark(int cell) const {
  if ((own >> cell & 1) != 0) return "XO"[side()];
  return (other >> cell & 1) != 0 ? "OX"[side()] : '.';
}

Game::Game(int width, int height, std::optional<int> line)
    : width_(width), height_(height), line_(line.value_or(std::min(width, height))) {
  if (std::min(width, height) < 3 || std::max(width, height) > 5) {
    throw InputError(fmt::format("--board: a board is from 3x3 to 5x5, not {}x{}", width, height));
  }
  if (line_ < 3 || line_ > std::max(width, height)) {
    throw InputError(fmt::format("--line: {} in a row does not suit a {}x{} board", line_, width, height));
  }
  for (const auto& [across, down] : {std::pair{1, 0}, {0, 1}, {1, 1}, {-1, 1}}) {
    for (int start = 0; start < cells(); ++start) {
      const int x = start % width + across * (line_ - 1), y = start / width + down * (line_ - 1);
      if (x < 0 || x >= width || y >= height) continue;
      Cells& cells = lines_.emplace_back();
      for (int step = 0; step < line_; ++step) cells |= 1U << (start + step * (down * width + across));
    }
  }
}

bool Game::won(Position position) const {
  return std::ranges::any_of(lines_, [&](Cells line) { return (position.other & line) == line; });
}

int Game::turned(int cell, int symmetry) const {
  const int x = (symmetry & 1) != 0 ? width_ - 1 - cell % width_ : cell % width_;
  const int y = (symmetry & 2) != 0 ? height_ - 1 - cell / width_ : cell / width_;
  return (symmetry & 4) != 0 ? x * width_ + y : y * width_ + x;
}

Position Game::turned(Position position, int symmetry) const {
  const auto image = [&](Cells cells) {
    Cells images = 0;
    for (; cells != 0; cells &= cells - 1) images |= 1U << turned(std::countr_zero(cells), symmetry);
    return images;
  };
  return {image(position.own), image(position.other)};
}

std::string Game::name() const { return fmt::format("{}x{}, {} in a row", width_, height_, line_); }

std::string Game::picture(Position position) const {
  std::string rows = std::string("  a b c d e").substr(0, 1 + 2 * width_);
  for (int cell = 0; cell < cells(); ++cell) {
    if (cell % width_ == 0) rows += fmt::format("\n{}", cell / width_ + 1);
    rows += {' ', position.mark(cell)};
  }
  return rows + '\n';
}

std::string Game::cell_name(int cell) const {
  return fmt::format("{:c}{}", 'a' + cell % width_, cell / width_ + 1);
}

std::string Game::moves_text(const std::vector<int>& moves) const {
  std::string text;
  for (const int cell : moves) text += fmt::format("{}{}", text.empty() ? "" : " ", cell_name(cell));
  return text;
}

int Game::read_move(std::string_view text, Position position) const {
  std::string typed = lower_case(text);
  std::erase_if(typed, [](char c) { return c == ' ' || c == ',' || c == '\t' || c == '\r'; });
  for (int cell = 0; cell < cells(); ++cell) {
    const std::string name = cell_name(cell);
    if (typed != name && typed != std::string{name[1], name[0]} &&
        whole_number(trimmed(text, " \t\r")) != cell + 1)
      continue;
    if (over(position)) throw InputError(name + " comes after the game's end");
    if (position.mark(cell) != '.') throw InputError(name + " is taken");
    return cell;
  }
  throw InputError(fmt::format("'{}' is not a cell from a1 to {}, or from 1 to {}", trimmed(text, " \t\r"),
                               cell_name(cells() - 1), cells()));
}

std::vector<Position> Game::read_games(const Text& text) const {
  const auto is_cell_name = [](const std::string& field) {
    return field.size() == 2 && has_digit(field) && field.find_first_of("abcdeABCDE") != std::string::npos;
  };
  const auto choose = [&](const Header& header) {
    const Columns moves = header.series(false);
    if (!moves.empty()) return is_cell_name(header.names()[*moves.front()]) ? Columns() : moves;
    const Column all = header.is_delimited() ? header.find("moves") : Column();
    return all ? Columns{all} : Columns();
  };
  std::vector<Position> positions;
  for_each_row(text, choose, [&](const Row& row) {
    const Fields fields = filled(Line{0, joined(row.fields())}.fields());
    if (positions.empty() && std::ranges::none_of(fields, is_cell_name) && is_title(fields, 3)) return;
    for (Position position; const std::string& field : fields) {
      positions.push_back(position);
      position =
          position.after(in_context(text.place(row.line.number), [&] { return read_move(field, position); }));
    }
  });
  if (positions.empty()) throw InputError(text.name() + " has no game");
  return positions;
}

Record& Record::operator+=(const Record& more) {
  wins += more.wins;
  draws += more.draws;
  losses += more.losses;
  return *this;
}

Proof prove(const Game& game, const Player& player, int side) { return Prover(game, player, side).prove(); }

}  // namespace evo::tictactoe
