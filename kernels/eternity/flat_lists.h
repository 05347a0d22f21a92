// The lists of candidates as a CPU with AVX2 reads them: whole, with no links, and eight to a vector.
#pragma once

#include "kernels/eternity/course.h"

namespace evo::eternity {

// A Candidate with a byte for each thing that a step reads. All zeros is a blank.
struct FlatCandidate {
  static constexpr std::uint8_t present = 0x80;

  std::uint8_t
      piece;  // its word in a set of pieces, and above those three bits, its distance from the word's sign
  Colour ahead, above;
  std::uint8_t rest;  // | present | | turns | | penalty |

  static constexpr std::uint8_t code_of(std::uint32_t piece) { return (31 - piece % 32) << 3 | piece / 32; }

  static FlatCandidate of(Candidate candidate) {
    return {code_of(candidate.piece()), static_cast<Colour>(candidate.ahead()),
            static_cast<Colour>(candidate.above()),
            static_cast<std::uint8_t>(present | turns_of(candidate.placed()) << 4 | candidate.penalty())};
  }

  [[nodiscard]] EVO_BOTH std::uint32_t penalty() const { return rest & 7; }
  [[nodiscard]] EVO_BOTH Placement placed() const {
    return placement((piece & 7) * 32 + 31 - (piece >> 3), rest >> 4 & 3);
  }
};

// A list of up to eight; or else the head of a longer one, whose last word is then above zero.
union alignas(32) FlatGroup {
  static constexpr int size = 8;

  FlatCandidate places[size];
  struct {
    std::int32_t blanks[size - 2];
    std::int32_t groups;
    std::int32_t distance;  // to the first of them
  } overflow;
};

class FlatLists {
 public:
  // `course` is in the host's memory. Only the depths from `first` on get their lists.
  void assign(const Course& course, int first);

  // By depth, and then by the sum of penalties so far: the heads of its lists, by the colours behind and below.
  [[nodiscard]] const FlatGroup* const* const* heads() const { return by_depth_.data(); }

 private:
  std::size_t add_lists(const Course& course, std::uint32_t first_group);

  std::vector<FlatGroup> groups_;
  std::vector<const FlatGroup*> by_spent_;
  std::vector<const FlatGroup* const*> by_depth_;
};

}  // namespace evo::eternity
