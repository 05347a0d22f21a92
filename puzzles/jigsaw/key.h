// The answer to a shuffled picture, and how near a solution comes to it.
#pragma once

#include <filesystem>

#include "puzzles/common/puzzle.h"
#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

struct Key {
  Grid grid;
  Size piece;
  Order order;  // the one that restores the picture

  bool operator==(const Key&) const = default;
};

struct Shuffled {
  Tiles tiles;
  Key key;
};

Shuffled shuffle(Tiles picture, std::uint64_t seed);

Json key_to_json(const Key& key);

// These throw InputError, starting with the name.
Key key_from_json(const Json& json, const std::string& name);
Key read_key(const std::filesystem::path& path);

// Shares from 0 to 1.
struct Accuracy {
  double neighbour = 0;  // of the true seams, those restored
  double direct = 0;     // of the pieces, those in their true cell
};

// By index, as the papers count; and with pixel-identical pieces interchangeable, since no solver can tell them
// apart.
Accuracy accuracy_by_index(const Key& key, std::span<const Piece> order);
Accuracy accuracy(const Key& key, std::span<const Piece> order, const Tiles& tiles);

}  // namespace evo::jigsaw
