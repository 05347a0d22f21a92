// The perfect openings of one length, in the order of a depth-first search. They cut the tree of a count into
// jobs.
#pragma once

#include <span>

#include "kernels/eternity/route.h"

namespace evo::eternity {

class PrefixWalk {
 public:
  // The seed orders the pieces. The instance and the route must outlast it.
  PrefixWalk(const Instance& instance, const Route& route, std::uint32_t seed);

  // Where it stands: the place in its list of each piece that is laid, and then that of the next to be tried. All
  // that comes before has been given. It starts at {0}, and is empty once there is no more.
  [[nodiscard]] const std::vector<std::uint16_t>& cursor() const { return cursor_; }
  void seek(std::span<const std::uint16_t> cursor);

  // Makes one placement, or ends. True if that has made an opening of this length, which must not be below the
  // cursor's.
  bool step(int length);
  [[nodiscard]] const std::vector<Placement>& opening() const { return opening_; }

  // Of the tree, if all the branches at one point are equally large.
  [[nodiscard]] double share_done() const;

 private:
  using List = std::vector<Placement>;

  [[nodiscard]] const List& list_at(std::size_t depth) const;

  const Instance& instance_;
  const Route& route_;
  int colours_;
  std::vector<std::vector<List>> lists_;  // by kind of cell, then by the colours behind and below
  std::vector<std::size_t> kinds_;        // by depth

  std::vector<std::uint16_t> cursor_{0};
  std::vector<Placement> opening_;  // it may have one piece more than is laid
  std::vector<int> depths_;         // by piece: where it is laid
};

}  // namespace evo::eternity
