// `jigsaw shuffle`.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <random>

#include "host/commands/jigsaw_options.h"
#include "host/commands/values.h"
#include "host/process/console.h"
#include "puzzles/common/errors.h"
#include "puzzles/common/files.h"
#include "puzzles/jigsaw/folder.h"
#include "puzzles/jigsaw/shuffling.h"
#include "puzzles/pictures/picture_files.h"

namespace evo::jigsaw {
namespace {

namespace fs = std::filesystem;

struct ShuffleOptions {
  std::vector<fs::path> photos;
  fs::path output;
  fs::path key;
  std::optional<Size> piece;
  Damage damage;
  int gutter = 0;
  std::uint64_t seed = std::random_device()();
};

// One photograph's files.
struct ShuffleJob {
  fs::path photo;
  fs::path output;
  fs::path key;
  bool loose;
};

std::vector<ShuffleJob> shuffle_jobs(const ShuffleOptions& options) {
  if (options.photos.size() == 1) {
    std::error_code ignored;
    const bool loose = !options.output.has_filename() || fs::is_directory(options.output, ignored);
    return {{options.photos.front(), options.output, options.key, loose}};
  }
  std::vector<ShuffleJob> jobs;
  for (const fs::path& photo : options.photos) {
    const bool loose = options.damage.missing != 0;
    jobs.push_back({photo, file_for(photo, options.output, loose ? "" : ".png"),
                    file_for(photo, options.key, ".json"), loose});
  }
  return jobs;
}

void check_job(const ShuffleJob& job, const ShuffleOptions& options) {
  if (job.loose && options.gutter != 0) throw InputError("--gutter is for a picture, not for a folder of tiles");
  if (!job.loose && options.damage.missing != 0)
    throw InputError("--missing leaves loose tiles, so -o must name a folder, such as tiles/");
  if (job.loose) {
    check_fresh_folder(job.output);
  } else {
    check_picture_format(job.output);
    check_writable(job.output);
  }
  if (!job.key.empty()) check_writable(job.key);
}

void shuffle_photo(const ShuffleJob& job, const ShuffleOptions& options) {
  const Tiles photo = cut(read_picture(job.photo), options.piece.value(), input_name(job.photo));
  if (photo.margin() != Size{}) {
    tell(fmt::format("{}: left out {} pixels at the right and {} at the bottom, which make no whole piece",
                     input_name(job.photo), photo.margin().width, photo.margin().height));
  }
  const auto [tiles, key] = shuffle(photo, options.seed, options.damage);
  if (job.loose) {
    write_folder(job.output, tiles);
  } else {
    write_file(job.output, encode_picture(lay_out(tiles, options.gutter), job.output.extension().string()));
  }
  if (!job.key.empty()) write_file(job.key, key_to_json(key).dump() + '\n');
  tell(fmt::format("{}: {}x{} pieces of {}x{} pixels, shuffled with seed {}", job.output.string(),
                   tiles.grid.columns, tiles.grid.rows, key.piece.width, key.piece.height, options.seed));
}

ExitStatus shuffle_photos(const ShuffleOptions& options) {
  const std::vector<ShuffleJob> jobs = shuffle_jobs(options);
  if (jobs.size() > 1) {
    Paths written;
    for (const ShuffleJob& job : jobs) written.insert(written.end(), {job.output, job.key});
    check_outputs(options.photos, written);
    for (const fs::path& folder : {options.output, options.key}) {
      if (!folder.empty()) make_folders(folder);
    }
  }
  for (const ShuffleJob& job : jobs) check_job(job, options);
  ExitStatus status = ExitStatus::done;
  for (const ShuffleJob& job : jobs) {
    try {
      shuffle_photo(job, options);
    } catch (const InputError& error) {
      if (jobs.size() == 1) throw;
      tell(error.what());
      status = ExitStatus::bad_input;
    }
  }
  return status;
}

}  // namespace

void add_shuffle(Command& group) {
  Command& command = group.subcommand("shuffle", "Cut a picture into pieces, and shuffle them");
  auto& options = command.keep<ShuffleOptions>();
  command.example("jigsaw shuffle photo.jpg -o puzzle.png --piece 28 --key key.json");
  command.positional("PHOTO...", "The picture to cut up; with several, -o and --key name folders",
                     [&](const std::string& text) { options.photos.emplace_back(text); });
  command.option(
      {"-o,--output", "PUZZLE", "The shuffled picture, or a folder/ of tiles", into(options.output), true});
  command.option({"--piece", "N|WxH", "The size of a piece, in pixels", into_size(options.piece), true});
  add_damage_options(command, options.damage);
  command.option({"--gutter", "N", "Put white lines this thick between and round the pieces",
                  [&](const std::string& text) { options.gutter = read_pixels(text); }});
  command.output_option({"--key", "KEY.json", "Write the answer here, to score a solution by", into(options.key)});
  command.option({"--seed", "N", "The same seed gives the same puzzle [random]",
                  [&](const std::string& text) { options.seed = read_count(text, 0, never); }});
  command.action([&] { return shuffle_photos(options); });
}

}  // namespace evo::jigsaw
