// The answer to a shuffled picture, and how near a solution comes to it.
#pragma once

#include <filesystem>

#include "puzzles/common/puzzle.h"
#include "puzzles/jigsaw/tiles.h"

namespace evo::jigsaw {

struct Key {
  Arrangement truth;
  Size piece;

  [[nodiscard]] int pieces() const;

  // Whether pieces that may lie in these ways can lie as it has them.
  [[nodiscard]] bool suits(Turning turning) const;

  bool operator==(const Key&) const = default;
};

// Adds the fields that a key and a result share.
void describe(const Arrangement& arrangement, Size piece, Json& fields);

Json key_to_json(const Key& key);

// These throw InputError; the first, with the cause alone.
Key key_from_json(const Json& json);
Key read_key(const std::filesystem::path& path);

// Shares from 0 to 1.
struct Accuracy {
  double neighbour = 0;  // of the true seams, those restored
  double direct = 0;     // of the pieces, those in their true cell
};

// By index, as the papers count; and with pixel-identical pieces interchangeable, since no solver can tell them
// apart. Where pieces may turn or be mirrored, so may the whole picture.
Accuracy accuracy_by_index(const Key& key, const Arrangement& found, Turning turning);
Accuracy accuracy(const Key& key, const Arrangement& found, Turning turning, const Tiles& tiles);

}  // namespace evo::jigsaw
