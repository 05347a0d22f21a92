// Crossover and mutation of whole boards. Pieces move only between cells of one kind, and a frame piece turns to
// face out, so every child is legal and its clues hold.
#pragma once

#include "kernels/device/team.h"
#include "kernels/eternity/instance.h"
#include "kernels/evolution/generation.h"

namespace evo::eternity::munoz {

// But for a clue, the number of rim sides.
enum Kind : std::uint8_t { inner, edge, corner, clue };

// Of a cell, or of an unturned piece.
struct Outline {
  Kind kind;
  std::uint8_t first_rim;  // the side at which the rim begins, going clockwise
};

// Some cells, sorted by kind.
struct CellList {
  const std::uint16_t* cells = nullptr;
  std::uint16_t first_edge = 0;
  std::uint16_t first_corner = 0;
  std::uint16_t size = 0;

  [[nodiscard]] EVO_BOTH int begin(Kind kind) const {
    return kind == inner ? 0 : (kind == edge ? first_edge : first_corner);
  }
  [[nodiscard]] EVO_BOTH int end(Kind kind) const {
    return kind == inner ? first_edge : (kind == edge ? first_corner : size);
  }
};

struct Region {
  int left, top, width, height;
};

inline namespace EVO_BUILD {

struct Operators {
  using Team = evo::Team<32>;

  int width;
  int height;
  const Outline* cell_outlines = nullptr;
  const Outline* piece_outlines = nullptr;
  CellList movable{};

  [[nodiscard]] EVO_BOTH int cells() const { return width * height; }

  // The piece as it stands in this cell: as it came, unless it has to face out.
  [[nodiscard]] EVO_DEVICE Placement settled(int cell, Placement placed) const {
    const Outline outline = cell_outlines[cell];
    if (outline.kind == inner) return placed;
    return placement(piece_of(placed), (outline.first_rim - piece_outlines[piece_of(placed)].first_rim) & 3);
  }

  // Deals the pieces in these cells out again, each kind by itself, with random turns.
  EVO_DEVICE void scatter(Team team, Random& random, const CellList& list, Placement* board) const {
    const std::uint32_t key = random.word();
    team.once([&] {
      for (int at = list.size - 1; at >= 0; --at) {
        const int cell = list.cells[at];
        const int first = list.begin(cell_outlines[cell].kind);
        const std::uint32_t word = hash(key, at);
        const int other = list.cells[first + multiply_high(word, at - first + 1)];
        const Placement drawn = board[other];
        board[other] = board[cell];
        board[cell] = settled(cell, turn(drawn, word));
      }
    });
  }

  // The mother's board with a rectangle of the father's. Where that would repeat a piece, the cell takes the one
  // that it displaced, and so on until a piece is free: Goldberg and Lingle's partially mapped crossover.
  EVO_DEVICE void cross(Team team, Birth& birth, const Placement* mother, const Placement* father,
                        Placement* child) const {
    Scratch scratch = birth.scratch;
    auto* const displaced = scratch.take<Placement>(cells());  // by the father's piece
    const int across = draw_length(birth.random, width - 1);
    const Region region = draw_place(birth.random, across, draw_length(birth.random, height - 1));
    team.for_each(cells(), [&](int at) {
      displaced[at] = empty;
      child[at] = mother[at];
    });
    for_cells(team, region, [&](int column, int row) {
      const int cell = cell_at(region, column, row);
      displaced[piece_of(father[cell])] = mother[cell];
      child[cell] = empty;
    });
    team.for_each(cells(), [&](int cell) {
      Placement placed = child[cell];
      if (placed == empty) {
        child[cell] = father[cell];
      } else if (displaced[piece_of(placed)] != empty) {
        while (displaced[piece_of(placed)] != empty) placed = displaced[piece_of(placed)];
        child[cell] = settled(cell, placed);
      }
    });
  }

  // One of four, with equal chances.
  EVO_DEVICE void mutate(Team team, Random& random, Placement* board) const {
    if (movable.size == 0) return;
    switch (random.below(4)) {
      case 0:
        return turn_piece(team, random, board);
      case 1:
        return swap_pieces(team, random, board);
      case 2:
        return turn_region(team, random, board);
      default:
        return swap_regions(team, random, board);
    }
  }

 private:
  [[nodiscard]] EVO_DEVICE static Placement turn(Placement placed, std::uint32_t turns) {
    return placement(piece_of(placed), static_cast<int>((turns_of(placed) + turns) & 3));
  }

  // From 1 to `most`, and usually short: a large change to a good board is nearly always for the worse.
  [[nodiscard]] EVO_DEVICE static int draw_length(Random& random, int most) {
    return 1 + static_cast<int>(random.below(1 + random.below(most)));
  }

  [[nodiscard]] EVO_DEVICE Region draw_place(Random& random, int across, int down) const {
    const int left = static_cast<int>(random.below(width - across + 1));
    return {left, static_cast<int>(random.below(height - down + 1)), across, down};
  }

  [[nodiscard]] EVO_DEVICE int cell_at(const Region& region, int column, int row) const {
    return (region.top + row) * width + region.left + column;
  }

  // A lane to a column, which needs no division: no board is wider than a team.
  template <class Call>
  EVO_DEVICE static void for_cells(Team team, const Region& region, Call call) {
    team.for_each(region.width, [&](int column) {
      for (int row = 0; row < region.height; ++row) call(column, row);
    });
  }

  [[nodiscard]] EVO_DEVICE bool may_trade(int cell, int other) const {
    return cell_outlines[cell].kind == cell_outlines[other].kind && cell_outlines[cell].kind != clue;
  }

  EVO_DEVICE void turn_piece(Team team, Random& random, Placement* board) const {
    const int cell = movable.cells[random.below(movable.size)];
    const std::uint32_t turns = 1 + random.below(3);
    team.once([&] { board[cell] = settled(cell, turn(board[cell], turns)); });
  }

  EVO_DEVICE void swap_pieces(Team team, Random& random, Placement* board) const {
    const int cell = movable.cells[random.below(movable.size)];
    const Kind kind = cell_outlines[cell].kind;
    const int other = movable.cells[movable.begin(kind) + random.below(movable.end(kind) - movable.begin(kind))];
    const std::uint32_t turns = random.word();
    team.once([&] {
      const Placement held = board[cell];
      board[cell] = settled(cell, turn(board[other], turns));
      board[other] = settled(other, turn(held, turns >> 2));
    });
  }

  // Turns a square as a whole. Its cells go round in rings of four, one from each quarter.
  EVO_DEVICE void turn_region(Team team, Random& random, Placement* board) const {
    const int last = draw_length(random, smaller(width, height) - 2);
    const Region square = draw_place(random, last + 1, last + 1);
    const std::uint32_t turns = 1 + random.below(3);
    for_cells(team, {0, 0, last / 2 + 1, (last + 1) / 2}, [&](int column, int row) {
      const int a = cell_at(square, column, row);
      const int b = cell_at(square, last - row, column);
      const int c = cell_at(square, last - column, last - row);
      const int d = cell_at(square, row, last - column);
      if (!may_trade(a, b) || !may_trade(a, c) || !may_trade(a, d)) return;
      for (std::uint32_t done = 0; done < turns; ++done) {
        const Placement held = board[d];
        board[d] = settled(d, turn(board[c], 1));
        board[c] = settled(c, turn(board[b], 1));
        board[b] = settled(b, turn(board[a], 1));
        board[a] = settled(a, turn(held, 1));
      }
    });
    const int centre = cell_at(square, last / 2, last / 2);
    if (last % 2 == 0 && cell_outlines[centre].kind == inner) {
      team.once([&] { board[centre] = turn(board[centre], turns); });
    }
  }

  // Two rectangles that overlap are cut down until they only touch.
  EVO_DEVICE void swap_regions(Team team, Random& random, Placement* board) const {
    const int across = draw_length(random, width / 2);
    Region one = draw_place(random, across, draw_length(random, height / 2));
    const Region two = draw_place(random, one.width, one.height);
    const int apart_across = larger(one.left - two.left, two.left - one.left);
    const int apart_down = larger(one.top - two.top, two.top - one.top);
    if (apart_across < one.width) one.height = smaller(one.height, apart_down);
    for_cells(team, one, [&](int column, int row) {
      const int cell = cell_at(one, column, row);
      const int other = cell_at(two, column, row);
      if (!may_trade(cell, other)) return;
      const Placement held = board[cell];
      board[cell] = settled(cell, board[other]);
      board[other] = settled(other, held);
    });
  }
};

}  // namespace EVO_BUILD
}  // namespace evo::eternity::munoz
