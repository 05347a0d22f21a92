// Streaming checkpoints, so that the host never holds more than a piece of a population.
#include "host/run/checkpoint.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <array>
#include <bit>
#include <cerrno>
#include <fstream>

#include "puzzles/common/errors.h"
#include "puzzles/common/files.h"

namespace evo {
namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little, "buffers are saved as they lie in memory");

constexpr std::string_view magic = "evopuzzle state\n";
constexpr std::size_t piece_bytes = std::size_t{4} << 20;
constexpr std::size_t number_bytes = sizeof(std::uint64_t);

// The one list of a standing's fields, for writing and for reading.
template <class AnyStanding, class Visit>
void visit_fields(AnyStanding& standing, Visit visit) {
  auto& summary = standing.summary;
  visit(summary.generations, summary.evaluations, summary.best_generation, summary.signature, summary.individuals,
        summary.cost_sum, summary.best, summary.best_so_far, standing.seconds, standing.cpu_seconds,
        standing.seconds_to_best);
}

template <class T>
using Widened = std::conditional_t<std::is_floating_point_v<T>, double, std::uint64_t>;

// Calls `visit(offset, piece)` with room for each part of `bytes` in turn.
template <class Visit>
void in_pieces(std::size_t bytes, Visit visit) {
  std::vector<char> room(std::min(bytes, piece_bytes));
  for (std::size_t offset = 0; offset < bytes; offset += piece_bytes) {
    visit(offset, std::span(room).first(std::min(piece_bytes, bytes - offset)));
  }
}

class Checksum {
 public:
  Checksum() { XXH3_64bits_reset(state_.get()); }
  void add(std::span<const char> bytes) { XXH3_64bits_update(state_.get(), bytes.data(), bytes.size()); }
  [[nodiscard]] std::uint64_t value() const { return XXH3_64bits_digest(state_.get()); }

 private:
  std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state_{XXH3_createState(), XXH3_freeState};
};

class Writer {
 public:
  explicit Writer(const fs::path& path) : file_(path) {}

  void bytes(std::span<const char> bytes) {
    checksum_.add(bytes);
    file_.write({bytes.data(), bytes.size()});
  }

  template <class T>
  void number(T value) {
    bytes(std::bit_cast<std::array<char, number_bytes>>(Widened<T>{value}));
  }

  void commit(const fs::path& previous) {
    number(checksum_.value());
    file_.commit(previous);
  }

 private:
  AtomicFile file_;
  Checksum checksum_;
};

class Reader {
 public:
  explicit Reader(const fs::path& path) : file_(path, std::ios::binary | std::ios::ate) {
    if (!file_) {
      throw InputError(fmt::format("cannot read {}: {}", path.string(), std::generic_category().message(errno)));
    }
    size_ = file_.tellg();
    file_.seekg(0);
  }

  void bytes(std::span<char> bytes) {
    if (!file_.read(bytes.data(), std::ssize(bytes))) throw DamagedCheckpoint("it cannot be read to its end");
  }

  template <class T = std::uint64_t>
  T number() {
    std::array<char, number_bytes> raw{};
    bytes(raw);
    return static_cast<T>(std::bit_cast<Widened<T>>(raw));
  }

  bool matches(std::string_view expected) {
    std::string found(expected.size(), '\0');
    bytes(found);
    return found == expected;
  }

  // Of what lies before the checksum.
  [[nodiscard]] std::size_t bytes_left() { return size_ - number_bytes - file_.tellg(); }

  // A pass of its own, so that nothing unverified is ever believed.
  void verify() {
    if (size_ < magic.size() + 2 * number_bytes) throw DamagedCheckpoint("it is cut short");
    Checksum found;
    in_pieces(bytes_left(), [&](std::size_t /*offset*/, std::span<char> piece) {
      bytes(piece);
      found.add(piece);
    });
    if (number() != found.value()) throw DamagedCheckpoint("its checksum is wrong");
    file_.seekg(0);
  }

 private:
  std::ifstream file_;
  std::size_t size_ = 0;
};

}  // namespace

void save_checkpoint(const fs::path& path, const fs::path& previous, std::uint64_t run, const Standing& standing,
                     Search& search) {
  Writer file(path);
  file.bytes(magic);
  file.number(checkpoint_version);
  file.number(run);
  visit_fields(standing, [&](auto... fields) { (file.number(fields), ...); });
  search.visit_state([&](std::string_view name, RawBuffer& buffer, Keep keep) {
    if (keep != Keep::saved) return;
    file.number(name.size());
    file.bytes(name);
    file.number(buffer.bytes());
    in_pieces(buffer.bytes(), [&](std::size_t offset, std::span<char> piece) {
      buffer.read_bytes(offset, std::as_writable_bytes(piece));
      file.bytes(piece);
    });
  });
  file.commit(previous);
}

Standing load_checkpoint(const fs::path& path, std::uint64_t run, Search& search) {
  const auto refusal = [&](const std::string& why) { return InputError(path.string() + ": " + why); };
  const std::string other_layout = "; resume with the version of the program that wrote it";

  Reader file(path);
  file.verify();
  if (!file.matches(magic)) throw refusal("this is not a checkpoint");
  if (const std::uint64_t version = file.number(); version != checkpoint_version) {
    throw refusal(fmt::format("its format is version {}, and this program reads version {}{}", version,
                              checkpoint_version, other_layout));
  }
  if (file.number() != run) throw refusal("it belongs to another instance, or to other settings than the run's");

  Standing standing;
  visit_fields(standing, [&]<class... Field>(Field&... fields) { ((fields = file.number<Field>()), ...); });
  search.visit_state([&](std::string_view name, RawBuffer& buffer, Keep keep) {
    if (keep != Keep::saved) return;
    if (file.bytes_left() < 2 * number_bytes + name.size() + buffer.bytes() || file.number() != name.size() ||
        !file.matches(name) || file.number() != buffer.bytes()) {
      throw refusal(fmt::format("it has no '{}' of {} bytes{}", name, buffer.bytes(), other_layout));
    }
    in_pieces(buffer.bytes(), [&](std::size_t offset, std::span<char> piece) {
      file.bytes(piece);
      buffer.write_bytes(offset, std::as_bytes(piece));
    });
  });
  if (file.bytes_left() > 0) throw refusal("it has more buffers than this search" + other_layout);
  return standing;
}

std::uint64_t checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace evo
