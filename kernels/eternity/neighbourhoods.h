// The three ways in which a walker changes its board. None ever adds a mismatch, but two will trade some for as
// many others, which carries the walk across plateaus.
#pragma once

#include "kernels/device/build.h"
#include "kernels/device/random.h"
#include "kernels/eternity/polishing.h"

namespace evo::eternity {
inline namespace EVO_BUILD {

// The top bit of each byte that is not zero. Colours are below 128.
EVO_DEVICE std::uint32_t nonzero_bytes(std::uint32_t bytes) { return (bytes + 0x7F7F7F7FU) & 0x80808080U; }

EVO_DEVICE std::uint32_t colour_on(std::uint32_t colours, int side) { return colours >> 8 * side & 0xFF; }

EVO_DEVICE Tile turned_by(Tile tile, int quarters) {
  const std::uint64_t twice = std::uint64_t{tile.colours} << 32 | tile.colours;
  return {static_cast<std::uint32_t>(twice >> (32 - 8 * quarters)),
          placement(piece_of(tile.placed), (turns_of(tile.placed) + quarters) % sides), false, false};
}

// What a cell asks of its piece. `known` and `rims` have the top bit of each side's byte.
struct Demand {
  static constexpr int impossible = 500;

  std::uint32_t colours = 0;
  std::uint32_t known = 0;  // the sides that have a neighbour in place
  std::uint32_t rims = 0;

  [[nodiscard]] EVO_DEVICE int mismatches(std::uint32_t shown) const {
    return count_ones(nonzero_bytes(shown ^ colours) & known);
  }

  // The fewest mismatches that the tile can make here, times four, plus the quarter turns that it then needs.
  [[nodiscard]] EVO_DEVICE int best_fit(Tile tile, int turns) const {
    int best = impossible * sides;
    for (int quarters = 0; quarters < turns; ++quarters) {
      const std::uint32_t shown = turned_by(tile, quarters).colours;
      if ((nonzero_bytes(shown) ^ 0x80808080U) == rims) best = smaller(best, mismatches(shown) * sides + quarters);
    }
    return best;
  }
};

// One walker's board.
struct Tiling {
  static constexpr int outside = -1;

  Tile* tiles;
  int width, cells;
  SmallDivisor by_width;
  bool framed;
  int turns;

  [[nodiscard]] EVO_DEVICE int beside(int cell, int side) const {
    const int column = cell - width * static_cast<int>(by_width.quotient(cell));
    if (side == east) return column + 1 < width ? cell + 1 : outside;
    if (side == west) return column > 0 ? cell - 1 : outside;
    if (side == north) return cell >= width ? cell - width : outside;
    return cell + width < cells ? cell + width : outside;
  }

  [[nodiscard]] EVO_DEVICE Demand demand(int cell) const {
    Demand demand;
    EVO_UNROLL
    for (int side = 0; side < sides; ++side) {
      const int neighbour = beside(cell, side);
      if (neighbour == outside) demand.rims |= (framed ? 0x80U : 0) << 8 * side;
      if (neighbour == outside || tiles[neighbour].lifted) continue;
      demand.known |= 0x80U << 8 * side;
      demand.colours |= colour_on(tiles[neighbour].colours, side ^ 2) << 8 * side;
    }
    return demand;
  }

  [[nodiscard]] EVO_DEVICE int mismatches(int cell) const { return demand(cell).mismatches(tiles[cell].colours); }

  EVO_DEVICE void put(int cell, Tile tile, Demand demand) const {
    tiles[cell] = turned_by(tile, demand.best_fit(tile, turns) % sides);
  }
};

// The cells that have a mismatch, and may change.
struct Flaws {
  std::uint16_t* cells;
  int count = 0;

  // Returns the board's cost.
  EVO_DEVICE int find(const Tiling& board) {
    int twice = count = 0;
    for (int cell = 0; cell < board.cells; ++cell) {
      const int mismatches = board.mismatches(cell);
      twice += mismatches;
      if (mismatches != 0 && !board.tiles[cell].locked) cells[count++] = cell;
    }
    return twice / 2;
  }

  EVO_DEVICE int draw(Random& random) const { return cells[random.below(count)]; }
};

// Makes the best turn of this cell's piece, or the best swap with one that does not touch it. Returns the gain;
// with `rehearse`, it changes nothing.
EVO_DEVICE int swap_best(const Tiling& board, int cell, bool rehearse) {
  const Demand here = board.demand(cell);
  const Tile own = board.tiles[cell];
  const int now = here.mismatches(own.colours);
  int gain = now - here.best_fit(own, board.turns) / sides, partner = cell;
  for (int other = 0; other < board.cells; ++other) {
    const Tile theirs = board.tiles[other];
    const int after = here.best_fit(theirs, board.turns) / sides;
    if (after >= now || theirs.locked) continue;  // a swap that gains has one cell that does
    const Demand there = board.demand(other);
    const int both = now - after + there.mismatches(theirs.colours) - there.best_fit(own, board.turns) / sides;
    bool touches = other == cell;
    for (int side = 0; side < sides; ++side) touches = touches || board.beside(cell, side) == other;
    if (both <= gain || touches) continue;
    gain = both;
    partner = other;
  }
  if (rehearse || gain == 0) return gain;
  board.put(cell, board.tiles[partner], here);
  board.put(partner, own, board.demand(partner));
  return gain;
}

// Among cells that do not touch, each piece's mismatches depend on its cell alone. So the best way to deal them
// out again is a linear assignment, which the Hungarian method finds (Schaus and Deville, 2008).
class Reassignment {
 public:
  EVO_DEVICE void improve(const Tiling& board, const Flaws& flaws, Random& random) {
    choose_cells(board, flaws, random);
    for (int piece = 1; piece <= size_; ++piece) add_piece(piece, board.turns);
    for (int place = 1; place <= size_; ++place)
      board.put(cells_[place], pieces_[holder_[place]], demands_[place]);
  }

 private:
  static constexpr int most = 40;
  static constexpr int far = 1 << 28;

  // Pieces and places count from 1, and place 0 is where a new piece waits.
  EVO_DEVICE void choose_cells(const Tiling& board, const Flaws& flaws, Random& random) {
    size_ = 0;
    cell_price_[0] = 0;
    for (int draw = 0; draw < 4 * most && size_ < most; ++draw) {
      const int cell = draw < most ? flaws.draw(random) : static_cast<int>(random.below(board.cells));
      bool is_free = !board.tiles[cell].locked && !board.tiles[cell].lifted;
      for (int side = 0; side < sides; ++side) {
        const int neighbour = board.beside(cell, side);
        is_free = is_free && (neighbour == Tiling::outside || !board.tiles[neighbour].lifted);
      }
      if (!is_free) continue;
      cells_[++size_] = cell;
      pieces_[size_] = board.tiles[cell];
      demands_[size_] = board.demand(cell);
      holder_[size_] = piece_price_[size_] = cell_price_[size_] = 0;
      board.tiles[cell].lifted = true;
    }
  }

  // Of equal assignments, the one that moves most pieces wins.
  [[nodiscard]] EVO_DEVICE int cost(int piece, int place, int turns) const {
    return demands_[place].best_fit(pieces_[piece], turns) / sides * (most + 1) + (piece == place ? 1 : 0);
  }

  // Along the shortest augmenting path.
  EVO_DEVICE void add_piece(int piece, int turns) {
    for (int place = 0; place <= size_; ++place) slack_[place] = far;
    holder_[0] = piece;
    std::uint64_t reached = 0;
    int last = 0;
    while (holder_[last] != 0) {
      reached |= std::uint64_t{1} << last;
      int least = far, nearest = 0;
      for (int place = 1; place <= size_; ++place) {
        if ((reached >> place & 1) != 0) continue;
        const int slack = cost(holder_[last], place, turns) - piece_price_[holder_[last]] - cell_price_[place];
        if (slack < slack_[place]) before_[place] = last;
        slack_[place] = smaller(slack, slack_[place]);
        if (slack_[place] < least) nearest = place;
        least = smaller(slack_[place], least);
      }
      for (int place = 0; place <= size_; ++place) {
        if ((reached >> place & 1) != 0) {
          piece_price_[holder_[place]] += least;
          cell_price_[place] -= least;
        } else {
          slack_[place] -= least;
        }
      }
      last = nearest;
    }
    for (; last != 0; last = before_[last]) holder_[last] = holder_[before_[last]];
  }

  int size_;
  Tile pieces_[most + 1];
  Demand demands_[most + 1];
  int piece_price_[most + 1], cell_price_[most + 1], slack_[most + 1];
  std::uint16_t cells_[most + 1];
  std::uint8_t holder_[most + 1], before_[most + 1];
};

// Lifts the pieces round a few mismatches, and lays them again in every way that is no worse, by branch and bound.
// A set of those pieces is one word, so all that suit a cell are found at once.
class RegionSearch {
 public:
  static constexpr int most_cells = 32;
  static constexpr int most_placements = 1 << 13;

  EVO_DEVICE void improve(const Tiling& board, const Flaws& flaws, int size, Random& random) {
    const int cost = lift(board, flaws, size, random);
    order_cells(board);
    index_pieces();
    search(board, cost);
    for (int depth = 0; depth < size_; ++depth) board.tiles[cells_[depth]] = best_[depth];
  }

 private:
  struct Level {
    Demand demand;
    std::uint32_t untried[sides];  // by quarter turns
    std::uint32_t free;
    int spent;
  };

  // Grows the region from its seeds at random, and returns the mismatches that it has a part in.
  EVO_DEVICE int lift(const Tiling& board, const Flaws& flaws, int size, Random& random) {
    constexpr int most_seeds = 3, draws_per_cell = 8;
    const int seeds = 1 + static_cast<int>(random.below(most_seeds));
    int cost = size_ = 0;
    for (int draw = 0; draw < draws_per_cell * size && size_ < size; ++draw) {
      const std::uint32_t word = random.word();
      const int cell = draw < seeds
                           ? flaws.draw(random)
                           : board.beside(cells_[multiply_high(word, std::uint32_t(size_))], word % sides);
      if (cell == Tiling::outside || board.tiles[cell].locked || board.tiles[cell].lifted) continue;
      cost += board.mismatches(cell);
      cells_[size_++] = cell;
      board.tiles[cell].lifted = true;
    }
    return cost;
  }

  // Each cell is the one with most of its sides settled.
  EVO_DEVICE void order_cells(const Tiling& board) {
    for (int depth = 0; depth < size_; ++depth) {
      int most = 0;
      for (int i = depth; i < size_; ++i) {
        const Demand demand = board.demand(cells_[i]);
        most = larger(most, count_ones(demand.known | demand.rims) * most_cells + most_cells - 1 - i);
      }
      const int chosen = most_cells - 1 - most % most_cells, cell = cells_[chosen];
      cells_[chosen] = cells_[depth];
      cells_[depth] = cell;
      board.tiles[cell].lifted = false;
      pieces_[depth] = best_[depth] = board.tiles[cell];
    }
    for (int depth = 0; depth < size_; ++depth) board.tiles[cells_[depth]].lifted = true;
  }

  EVO_DEVICE void index_pieces() {
    for (auto& side : showing_) {
      for (std::uint32_t& pieces : side) pieces = 0;
    }
    for (int piece = 0; piece < size_; ++piece) {
      for (int side = 0; side < sides; ++side)
        showing_[side][colour_on(pieces_[piece].colours, side)] |= 1U << piece;
    }
  }

  // Finds the pieces that make no more than `room` mismatches in that depth's cell.
  EVO_DEVICE void enter(const Tiling& board, int depth, std::uint32_t free, int spent, int room) {
    const Demand demand = board.demand(cells_[depth]);
    Level& level = levels_[depth] = {demand, {}, free, spent};
    for (int quarters = 0; quarters < board.turns; ++quarters) {
      std::uint32_t suits = free, once = 0, twice = 0, thrice = 0;  // the last three by their mismatches, at least
      EVO_UNROLL
      for (int side = 0; side < sides; ++side) {
        const std::uint32_t* const showing = showing_[(side - quarters) & 3];
        suits &= colour_on(demand.rims, side) != 0 ? showing[rim] : ~showing[rim];
        const std::uint32_t misses =
            colour_on(demand.known, side) != 0 ? ~showing[colour_on(demand.colours, side)] : 0;
        thrice |= twice & misses;
        twice |= once & misses;
        once |= misses;
      }
      level.untried[quarters] = suits & ~(room == 0 ? once : room == 1 ? twice : room == 2 ? thrice : 0);
    }
  }

  // It takes the first other arrangement that costs `limit`, and from then on only better ones.
  EVO_DEVICE void search(const Tiling& board, int limit) {
    enter(board, 0, no_key<std::uint32_t> >> (most_cells - size_), 0, limit);
    for (int depth = 0, placements = 0; depth >= 0 && limit >= 0 && placements < most_placements;) {
      Level& level = levels_[depth];
      int quarters = 0;
      while (quarters < sides && level.untried[quarters] == 0) ++quarters;
      if (quarters == sides) {
        board.tiles[cells_[depth--]].lifted = true;
        continue;
      }
      const int piece = lowest_one(level.untried[quarters]);
      level.untried[quarters] ^= 1U << piece;
      const Tile tile = turned_by(pieces_[piece], quarters);
      const int spent = level.spent + level.demand.mismatches(tile.colours);
      if (spent > limit) continue;
      ++placements;
      board.tiles[cells_[depth]] = tile;
      if (depth + 1 < size_) {
        enter(board, ++depth, level.free ^ 1U << piece, spent, limit - spent);
      } else if (take_if_new(board)) {
        limit = spent - 1;
      }
    }
  }

  EVO_DEVICE bool take_if_new(const Tiling& board) {
    bool is_new = false;
    for (int depth = 0; depth < size_; ++depth)
      is_new = is_new || board.tiles[cells_[depth]].colours != pieces_[depth].colours;
    for (int depth = 0; depth < size_ && is_new; ++depth) best_[depth] = board.tiles[cells_[depth]];
    return is_new;
  }

  int size_;
  Tile pieces_[most_cells], best_[most_cells];
  Level levels_[most_cells];
  std::uint32_t showing_[sides][most_colours];  // the pieces with that colour on that side, as they stood
  std::uint16_t cells_[most_cells];
};

}  // namespace EVO_BUILD
}  // namespace evo::eternity
