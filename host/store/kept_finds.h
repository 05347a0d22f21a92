// The finds that a run keeps beside its best: the best of each family of near-copies, a file to each.
#pragma once

#include "host/store/run_directory.h"

namespace evo {

// It removes only files that it has listed as its own, so those of release 0.1, which kept every find, stay.
class KeptFinds {
 public:
  // Beyond these, the worst go.
  static constexpr std::size_t most_families = 1000;

  explicit KeptFinds(const Puzzle& puzzle) : puzzle_(puzzle) {}

  // Those that the directory lists and that pass the host's check, the best first. Throws InputError.
  static std::vector<Elite> read(const RunDirectory& directory, const Puzzle& puzzle);

  // Takes up an earlier sitting's. Throws InputError.
  void restore(const RunDirectory& directory);

  // The find must have passed the host's check.
  void add(Elite find);
  void keep_only(Cost cost);
  [[nodiscard]] std::vector<Elite> all() const;

  // Brings the directory up to date, best first, as far as it can in about that time. Throws DiskError.
  void write(const RunDirectory& directory, double seconds);

 private:
  struct Entry {
    KeptRecord record;  // with no file's name if that belongs to someone else
    bool is_written = false;
  };

  template <class Test>
  void drop_if(Test test);

  const Puzzle& puzzle_;
  std::vector<Entry> entries_;      // in order of cost and genome
  std::vector<std::string> stale_;  // files that have yet to be removed
  bool changed_ = false;
};

}  // namespace evo
