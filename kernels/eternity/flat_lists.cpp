// Following each list's links, and laying its candidates end to end.
#include "kernels/eternity/flat_lists.h"

#include <map>
#include <span>
#include <utility>

namespace evo::eternity {

void FlatLists::assign(const Course& course, int first) {
  groups_.clear();
  std::map<std::uint32_t, std::size_t> copies;  // by the first group of the original
  std::vector<std::size_t> heads, starts(course.pieces + 1);
  for (std::uint32_t depth = first; depth <= course.pieces; ++depth) {
    const Level& level = course.levels[depth];
    const std::uint32_t allowance = course.levels[std::min(depth, course.pieces - 1)].allowance;
    starts[depth] = heads.size();
    for (int room = level.most_penalty, spent = 0; room >= 0; --room) {
      const std::uint32_t original = group_for(level.lists, course.colours, room, 0, 0);
      for (; spent + room <= static_cast<int>(allowance); ++spent) {
        if (!copies.contains(original)) copies[original] = add_lists(course, original);
        heads.push_back(copies[original]);
      }
    }
  }
  by_spent_.clear();
  for (const std::size_t head : heads) by_spent_.push_back(&groups_[head]);
  by_depth_.clear();
  for (const std::size_t start : starts) by_depth_.push_back(&by_spent_[start]);
}

// For every pair of colours. Returns where their heads start.
std::size_t FlatLists::add_lists(const Course& course, std::uint32_t first_group) {
  const std::size_t first_head = groups_.size(), lists = std::size_t{course.colours} * course.colours;
  groups_.resize(first_head + lists);
  for (std::size_t list = 0; list < lists; ++list) {
    const std::size_t start = groups_.size();
    std::size_t length = 0;
    for (const Candidate* next = course.groups[first_group + list].places; next != nullptr;) {
      for (const Candidate candidate : std::span(std::exchange(next, nullptr), Group::size)) {
        if (candidate.piece() == Candidate::link_piece(course.pieces))
          next = course.groups[candidate.next_group()].places;
        if (candidate.piece() >= course.pieces) break;
        if (length % FlatGroup::size == 0) groups_.emplace_back();
        groups_.back().places[length++ % FlatGroup::size] = FlatCandidate::of(candidate);
      }
    }
    FlatGroup& head = groups_[first_head + list];
    if (length > FlatGroup::size) {
      head.overflow = {{},
                       static_cast<std::int32_t>(groups_.size() - start),
                       static_cast<std::int32_t>(start - first_head - list)};
    } else if (length > 0) {
      head = groups_.back();
      groups_.pop_back();
    }
  }
  return first_head;
}

}  // namespace evo::eternity
