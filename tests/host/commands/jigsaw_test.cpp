// `jigsaw shuffle` and `solve`, as a user runs them.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "puzzles/common/errors.h"
#include "tests/host/support/jigsaw_commands.h"
#include "tests/support/datasets.h"

namespace evo::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST_F(JigsawCommands, PicturesComeOutAsTheyWentIn) {
  const Picture grey{{160, 96}, {1, 8}, [&] {
                       std::string greens;
                       for (std::size_t i = 1; i < photo.pixels.size(); i += 3) greens += photo.pixels[i];
                       return greens;
                     }()};
  Picture deep = photo.widened({4, 16});
  for (std::size_t i = 0; i < deep.pixels.size(); i += 2) deep.pixels[i] = static_cast<char>(i * 7);  // low bytes
  for (const Picture& picture : {grey, deep}) {
    save("photo.png", picture);
    shuffle("photo.png -o puzzle.png --piece 20x16");
    EXPECT_EQ(solve("puzzle.png")["piece"], "[20,16]");
    EXPECT_EQ(read_picture("solved.png"), picture);
  }
}

TEST_F(JigsawCommands, ExifRotationIsHonoured) {
  using namespace std::string_literals;
  const std::string exif = "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"s;
  write_file("plain.jpg", encode_picture(photo, ".jpg"));
  write_file("turned.jpg", read_file("plain.jpg").insert(2, "\xFF\xE1\0\x22"s + "Exif\0\0"s + exif));
  EXPECT_EQ(read_picture("turned.jpg"), read_picture("plain.jpg").turned(1));
  write_file("turned.png", read_file("photo.png").insert(33, "\0\0\0\x1A"s + "eXIf" + exif + "\xD6\x67\x4B\x69"s));
  EXPECT_EQ(read_picture("turned.png"), photo.turned(1));
  const Picture deep = photo.widened({4, 16});
  const std::string chunk = read_file("turned.png").substr(33, 12 + exif.size());
  EXPECT_EQ(decode_picture(encode_picture(deep, ".png").insert(33, chunk), ""), deep.turned(1));
}

TEST_F(JigsawCommands, EveryFormatOfTheManualIsRead) {
  for (const std::string extension : {".png", ".jpg", ".tiff", ".webp", ".bmp", ".ppm"}) {
    const Picture read = decode_picture(encode_picture(photo, extension), extension);
    ASSERT_EQ(std::pair(read.size, read.format), std::pair(photo.size, photo.format)) << extension;
    const double tolerance = extension == ".jpg" ? 4000 : 0;
    for (const Point at : {Point{3, 5}, {150, 90}})
      EXPECT_NEAR(read.colour(at)[1], photo.colour(at)[1], tolerance) << extension;
  }
}

TEST_F(JigsawCommands, TilesMayBeZippedOrInAFolderOfTheirOwn) {
  const std::string zip = read_file(EVO_SOURCE "/tests/input/samples/jigsaw-tiles.zip");
  write_file("tiles.zip", zip);
  for (const Archive files = unpack(zip, "", 99).value(); const auto& [name, bytes] : files) {
    make_folders(("unzipped" / fs::path(name)).parent_path());
    write_file("unzipped" / fs::path(name), bytes);
  }
  ASSERT_EQ(Process("-czf tiles.tar.gz -C unzipped .", "", "tar").finish().status, 0);
  for (const char* input : {"tiles.zip", "- <tiles.zip", "unzipped", "tiles.tar.gz"}) {
    const Printed solved = solve(input);
    EXPECT_EQ(std::pair(solved["order"], solved["files/5"]),
              std::pair(std::string("[1,4,3,5,0,2]"), std::string("été.png")))
        << input << solved.err;
  }
  write_file("cut.zip", zip.substr(0, zip.size() / 3));
  EXPECT_THAT(solve("cut.zip").err, HasSubstr("cut.zip: cannot be unpacked"));
  fs::create_directory("unzipped/more");
  EXPECT_THAT(solve("unzipped").err, HasSubstr("but 2 folders"));
  EXPECT_THROW(unpack(zip, "", 7), InputError);
}

TEST_F(JigsawCommands, TooLittleAddressSpaceIsNamed) {
  const auto cramped = [](const std::string& arguments) {
    return Process(arguments, "prlimit --as=60000000", EVO_PROGRAM).finish();
  };
  if (cramped("--version").status != 0) GTEST_SKIP() << "skipped: a sanitizer needs more";
  save("photo.png", jigsaw::clouds({160, 96}, 1));
  const Printed printed = cramped("jigsaw solve photo.png --piece 16 --device cpu --threads 2");
  EXPECT_EQ(printed.status, 3);
  EXPECT_THAT(printed.err, HasSubstr("ulimit"));
}

TEST_F(JigsawCommands, SeveralAreSolvedTogetherAsEachIsAlone) {
  fs::create_directory("keys");
  const std::vector<std::string> names{"a", "b", "wide"};
  for (std::uint32_t seed = 1; const std::string& name : names) {
    save("photo.png", jigsaw::clouds({name == "wide" ? 192 : 160, 96}, seed++));
    shuffle(fmt::format("photo.png --piece 16 -o {0}.png --key keys/{0}.json", name));
  }
  const std::string options = " --device cpu --seed 1 --json --key keys";
  const Printed all = jigsaw("solve a.png wide.png missing.png b.png -o out" + options);
  EXPECT_EQ(all.status, 2);
  EXPECT_THAT(all.err, testing::AllOf(HasSubstr("2 puzzles at once"), HasSubstr("cannot read keys/missing.json")));
  for (const std::string& name : names) {
    const Printed alone = jigsaw(fmt::format("solve {0}.png -o alone.png{1}/{0}.json", name, options));
    EXPECT_THAT(all.out, HasSubstr(alone["signature"])) << name;
    EXPECT_EQ(read_picture("out/" + name + ".png"), read_picture("alone.png")) << name;
  }
  EXPECT_THAT(jigsaw("solve a.png b.png -o .").err, HasSubstr("a.png"));
  EXPECT_EQ(jigsaw("solve a.png out/a.png -o again").status, 2) << "both would be again/a.png";
  EXPECT_FALSE(fs::exists("again"));
}

TEST_F(JigsawCommands, AMarginIsReportedAndKept) {
  shuffle("photo.png -o puzzle.png --piece 16");
  Picture framed = jigsaw::clouds({165, 99}, 2);
  framed.paste(read_picture("puzzle.png"), {});
  save("puzzle.png", framed);
  EXPECT_THAT(solve("puzzle.png").err, HasSubstr("the 5 left over at the right and 3 at the bottom"));
  framed.paste(photo, {});
  EXPECT_EQ(read_picture("solved.png"), framed);
}

TEST_F(JigsawCommands, AFolderWithStraysAndAMissingTile) {
  shuffle("photo.png -o tiles/ --piece 16");
  fs::remove("tiles/00007.png");
  fs::copy("photo.png", "tiles/whole.png");
  write_file("tiles/notes.txt", "not a tile");
  save("tiles/00003.png", read_picture("tiles/00003.png").widened({4, 8}));
  const Printed solved = solve("tiles --order order.csv --seams seams.png --frames frames");
  EXPECT_EQ(solved["columns"], "10");
  EXPECT_EQ(solved["files/7"], "00008.png");
  EXPECT_THAT(solved.err, HasSubstr("skipped tiles/notes.txt: cannot be read as a picture"));
  EXPECT_THAT(solved.err, HasSubstr("skipped tiles/whole.png: it has 160x96 pixels"));

  Picture expected = photo.widened({4, 8});
  for (int cell = 0; cell < 60; ++cell) {
    if (solved["order/" + std::to_string(cell)] != "null") continue;
    expected.paste(Picture::blank({16, 16}, {4, 8}), {cell % 10 * 16, cell / 10 * 16});
  }
  EXPECT_EQ(read_picture("solved.png"), expected);
  EXPECT_THAT(read_file("order.csv"), HasSubstr("\n1,1," + solved["order/0"] + ",0,"));
  EXPECT_EQ(read_picture("seams.png").size, photo.size);
  EXPECT_EQ(std::to_string(names_in("frames").size()), solved["generations"]);
}

TEST_F(JigsawCommands, APinSetsATurnedPictureUpright) {
  shuffle("photo.png -o puzzle.png --piece 16 --rotate --key key.json");
  EXPECT_EQ(solve("puzzle.png --rotate --key key.json")["neighbour"], "1.0");
  const Printed key{0, read_file("key.json"), ""};
  write_file("hints.txt", "pin " + key["order/12"] + " 2 3 " + key["turns/12"]);
  EXPECT_EQ(solve("puzzle.png --rotate --hints hints.txt")["turns"], key["turns"]);
  EXPECT_EQ(read_picture("solved.png"), photo);
}

TEST_F(JigsawCommands, BadInputIsNamedAndWritesNothing) {
  shuffle("photo.png -o puzzle.png --piece 16 --rotate --key key.json");
  write_file("cut.jpg", encode_picture(photo, ".jpg").substr(0, 900));
  save("flat.png", Picture::blank({512, 512}));
  write_file("hints.txt", "pin 60 1 1");
  fs::create_directory("empty");
  for (const auto& [words, message] : std::vector<std::pair<std::string, std::string>>{
           {"missing.png", "missing.png"},
           {"cut.jpg", "cut.jpg: cannot be read as a picture: the JPEG is cut short"},
           {"flat.png", "flat.png: it shows no regular seams"},
           {"flat.png --piece 2", "the limit is 40000 pieces"},
           {"flat.png --piece 4 --rotate", "past the limit of 16000 with --rotate"},
           {"puzzle.png --piece 100", "needs at least two"},
           {"puzzle.png --piece 16 --grid 9x6", "but --grid is 9x6"},
           {"puzzle.png --key key.json", "key.json: its pieces are turned; add --rotate"},
           {"puzzle.png --key key.json --piece 8", "key.json is the key to 60 of 16x16"},
           {"puzzle.png --hints hints.txt", "hints.txt, line 1: '60' is no tile"},
           {"puzzle.png --rotate --method guo", "--method guo takes neither --rotate"},
           {"puzzle.png --measure lab", "--method growth takes --measure auto"},
           {"puzzle.png --piece 16 --trim 8", "--trim 8 leaves nothing of pieces of 16x16"},
           {"puzzle.png --piece 16 --gap 11 --measure learned", "6 pixels thicker than their gap"},
           {"puzzle.png --reference cut.jpg", "cut.jpg: cannot be read as a picture"},
           {"puzzle.png --pictures 2 --key key.json", "neither --key nor --reference"},
           {"puzzle.png --seams solved.png", "solved.png: each output needs a file of its own"},
           {"puzzle.png --order no/order.csv", "no/order.csv"},
           {"puzzle.png --frames .", "need a new or empty folder"},
           {"empty", "empty: it does not hold two pictures of one size"}}) {
    const Printed refused = solve(words);
    EXPECT_EQ(refused.status, 2) << words;
    EXPECT_THAT(refused.err, HasSubstr(message));
    EXPECT_FALSE(fs::exists("solved.png")) << words;
  }
}

TEST_F(JigsawCommands, AProgramCopiedWithoutItsModuleSaysSo) {
  fs::copy(EVO_PROGRAM, "evopuzzle");
  EXPECT_THAT(Process("jigsaw solve photo.png", "", "./evopuzzle").finish().err,
              HasSubstr("libevopuzzle_opencv.so is missing"));
}

TEST_F(JigsawCommands, SolvesStandardPhotographsCleanTurnedAndDamaged) {
  EVO_NEED_DATASETS();
  const auto solved = [](const std::string& name, const std::string& puzzle, const std::string& options = "") {
    shuffle("'" + dataset("jigsaw/" + name) + "' --piece 28 --key key.json -o " + puzzle + options);
    return solve(puzzle + options + " --key key.json");
  };
  const Printed clean = solved("mit432/5.png", "puzzle.png");
  EXPECT_EQ(clean["settings/measure"], "sharp");
  EXPECT_GT(std::stod(clean["neighbour"]), 0.99);
  EXPECT_GT(std::stod(solved("mit432/6.png", "puzzle.png", " --rotate")["neighbour"]), 0.98);
  const Printed damaged = solved("mcgill540/1.jpg", "puzzle.jpg");
  EXPECT_NE(damaged["settings/measure"], "sharp");
  EXPECT_GT(std::stod(damaged["neighbour"]), 0.95);
}

}  // namespace
}  // namespace evo::test
