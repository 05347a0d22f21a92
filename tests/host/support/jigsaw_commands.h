// A folder with a photograph in it, and the jigsaw's commands.
#pragma once

#include "puzzles/common/files.h"
#include "puzzles/jigsaw/sample.h"
#include "puzzles/pictures/picture_files.h"
#include "tests/host/support/process.h"
#include "tests/support/scratch_folder.h"

namespace evo::test {

class JigsawCommands : public InScratchFolder {
 protected:
  void SetUp() override {
    InScratchFolder::SetUp();
    if (!pictures_available()) GTEST_SKIP() << "skipped: this build has no OpenCV";
    save("photo.png", photo);
  }

  static void save(const std::filesystem::path& path, const Picture& picture) {
    write_file(path, encode_picture(picture, path.extension().string()));
  }

  static Printed jigsaw(const std::string& words) { return Process("jigsaw " + words, "", EVO_PROGRAM).finish(); }

  static void shuffle(const std::string& words) { ASSERT_EQ(jigsaw("shuffle --seed 1 " + words).status, 0); }

  static Printed solve(const std::string& words) {
    return jigsaw("solve --device cpu --threads 1 --seed 1 --json -o solved.png " + words);
  }

  const Picture photo = jigsaw::clouds({160, 96}, 1);
};

}  // namespace evo::test
