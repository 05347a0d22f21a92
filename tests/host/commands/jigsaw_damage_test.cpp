// Jigsaws as people bring them: pages, screenshots, damaged tiles and mixed bags.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kernels/device/random.h"
#include "puzzles/jigsaw/folder.h"
#include "tests/host/support/jigsaw_commands.h"
#include "tests/support/datasets.h"

namespace evo::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class MessyJigsaws : public JigsawCommands {
 protected:
  static Picture solved() { return read_picture("solved.png"); }
  static double number(const Printed& printed, const char* field) { return std::stod(printed[field]); }

  static Picture filled(Size size, char grey) {
    Picture picture = Picture::blank(size);
    std::ranges::fill(picture.pixels, grey);
    return picture;
  }

  // Lines of made-up letters, each a few strokes across and down, within margins.
  static Picture page() {
    Picture paper = filled({400, 300}, '\xFF');
    for (int top = 20; top < 270; top += 18) {
      for (int left = 13; left < 378; left += 9) {
        const std::uint32_t strokes = hash(top, left);
        for (int stroke = 0; stroke < 6; ++stroke) {
          if ((strokes >> stroke & 1) == 0) continue;
          const bool across = stroke < 4;
          paper.paste(filled(across ? Size{9, 2} : Size{2, 11}, 0),
                      {left + (across ? 0 : stroke % 2 * 4), top + (across ? stroke * 3 : 0)});
        }
      }
    }
    return paper;
  }
};

TEST_F(MessyJigsaws, APageInStripsHasItsMarginsOutside) {
  save("page.png", page());
  shuffle("page.png -o strips/ --piece 20x300");
  solve("strips");
  EXPECT_EQ(solved(), page());
}

TEST_F(MessyJigsaws, GuttersAndFramesAreFound) {
  shuffle("photo.png -o puzzle.png --piece 32 --gutter 3");
  EXPECT_THAT(solve("puzzle.png").err, HasSubstr("it has gutters; taking 5x3 pieces of 32x32 pixels"));
  EXPECT_EQ(solved(), photo);

  shuffle("photo.png -o puzzle.png --piece 32");
  Picture framed = filled({200, 130}, 40);
  framed.paste(read_picture("puzzle.png"), {23, 9});
  save("puzzle.png", framed);
  EXPECT_THAT(solve("puzzle.png").err, HasSubstr("it has a frame"));
  EXPECT_EQ(solved(), photo);
}

TEST_F(MessyJigsaws, TilesNeedNotBeAWholeNumberOfPixels) {
  shuffle("photo.png -o puzzle.png --piece 32 --key key.json");
  save("puzzle.png", shrink_picture(read_picture("puzzle.png"), 143));
  EXPECT_EQ(solve("puzzle.png")["order"], (Printed{0, read_file("key.json"), ""}["order"]));
  EXPECT_EQ(solved().size, read_picture("puzzle.png").size);
}

TEST_F(MessyJigsaws, SmallerTilesGoAtTheRightAndBottom) {
  make_folders("tiles");
  for (int tile = 0; tile < 28; ++tile) {
    const Point corner{tile % 7 * 25, tile / 7 * 25};
    save(fmt::format("tiles/{}.png", tile * 11 % 28),
         photo.crop(corner, {std::min(25, 160 - corner.x), std::min(25, 96 - corner.y)}));
  }
  EXPECT_THAT(solve("tiles").err, Not(HasSubstr("skipped")));
  EXPECT_EQ(solved(), photo);
}

TEST_F(MessyJigsaws, RowsMayBeOnePixelThick) {
  save("photo.png", jigsaw::clouds({160, 96}, 1, 0));
  shuffle("photo.png -o puzzle.png --piece 160x1");
  EXPECT_EQ(solve("puzzle.png")["piece"], "[160,1]");
  const Picture truth = read_picture("photo.png");
  EXPECT_THAT(solved(), testing::AnyOf(truth, truth.turned(2).mirrored()));
}

TEST_F(MessyJigsaws, MirroredTilesAreSetRight) {
  shuffle("photo.png -o puzzle.png --piece 16 --rotate --mirror --key key.json");
  const Printed printed = solve("puzzle.png --rotate --mirror --key key.json --order order.csv");
  EXPECT_EQ(printed["direct"], "1.0");
  EXPECT_THAT(printed["mirrored"], testing::AllOf(HasSubstr("true"), HasSubstr("false")));
  EXPECT_THAT(read_file("order.csv"), HasSubstr(",mirrored\n"));
  EXPECT_THAT(solve("puzzle.png --rotate --key key.json").err, HasSubstr("add --mirror"));
}

TEST_F(MessyJigsaws, AnOutlineIsTrimmedAndAGapIsFound) {
  save("photo.png", jigsaw::clouds({384, 256}, 1, 0));
  shuffle("photo.png -o puzzle.png --piece 32 --erode 2 --key key.json");
  const std::string learned = "puzzle.png --key key.json --measure learned --training-steps 1";
  EXPECT_THAT(number(solve(learned), "gap"), testing::AllOf(testing::Ge(4), testing::Le(7)));

  shuffle("photo.png -o puzzle.png --piece 32 --key key.json");
  EXPECT_EQ(solve(learned)["gap"], "0");
  Picture outlined = read_picture("puzzle.png");
  for (int tile = 0; tile < 96; ++tile) {
    const Point corner{tile % 12 * 32, tile / 12 * 32};
    const Picture inside = outlined.crop({corner.x + 1, corner.y + 1}, {30, 30});
    outlined.paste(jigsaw::clouds({32, 32}, tile, 200), corner);
    outlined.paste(inside, {corner.x + 1, corner.y + 1});
  }
  save("puzzle.png", outlined);
  const Printed printed = solve("puzzle.png --key key.json --measure sharp");
  EXPECT_EQ(printed["trim"], "1");
  EXPECT_GT(number(printed, "neighbour"), 0.95);
}

TEST_F(MessyJigsaws, AReferencePlacesTilesThatTheirSeamsCannot) {
  shuffle("photo.png -o puzzle.png --piece 16 --noise 50 --key key.json");
  save("box.jpg", shrink_picture(photo, 80));
  const std::string words = "puzzle.png --key key.json --measure sharp";
  EXPECT_LT(number(solve(words), "direct"), 0.5);
  const Printed placed = solve(words + " --reference box.jpg");
  EXPECT_GT(number(placed, "direct"), 0.9);
  EXPECT_GT(number(placed, "confidence"), 0.8);
  save("other.png", jigsaw::clouds({160, 96}, 9));
  EXPECT_THAT(solve(words + " --reference other.png").err, HasSubstr("other.png is too unlike it"));
}

TEST_F(MessyJigsaws, ABagIsSeparatedIntoItsPictures) {
  const std::vector<Picture> photos{photo, jigsaw::clouds({112, 112}, 2), jigsaw::clouds({96, 128}, 3)};
  make_folders("bag");
  for (int count = 0; const Picture& each : photos) {
    for (const Picture& tile : jigsaw::cut(each, {16, 16}, "").pieces)
      save(fmt::format("bag/{}.png", ++count * 59 % 163), tile);
  }
  for (const std::string pictures : {"3", "auto"}) {
    ASSERT_EQ(jigsaw(fmt::format("solve bag --pictures {0} -o {0} --device cpu --seed 1", pictures)).status, 0);
    std::vector<Picture> found;
    for (const std::string& name : names_in(pictures))
      found.push_back(read_picture(std::filesystem::path(pictures) / name));
    EXPECT_THAT(found, testing::UnorderedElementsAreArray(photos));
  }
}

TEST_F(MessyJigsaws, APoorResultSaysSoAndAGoodOneTrainsNothing) {
  shuffle("photo.png -o puzzle.png --piece 16");
  const Printed good = solve("puzzle.png");
  EXPECT_EQ(good["settings/measure"], "sharp");
  EXPECT_GT(number(good, "confidence"), 0.9);
  EXPECT_THAT(good.err, Not(HasSubstr("probably")));

  shuffle("photo.png -o puzzle.png --piece 16 --rotate --key key.json");
  const Printed poor = solve("puzzle.png --measure sharp --quiet");
  EXPECT_EQ(poor.status, 0);
  EXPECT_LT(number(poor, "confidence"), 0.6);
  EXPECT_THAT(poor.err,
              testing::AllOf(HasSubstr("puzzle.png: the result is probably wrong"), HasSubstr("--rotate")));
}

TEST_F(MessyJigsaws, ABenchmarkIsTwoCommands) {
  save("other.png", jigsaw::clouds({160, 96}, 2));
  shuffle("photo.png other.png -o puzzles --key keys --piece 16 --noise 2 --missing 0.05");
  EXPECT_EQ(names_in("puzzles/other").size(), 57);
  EXPECT_THAT(jigsaw("solve puzzles/photo puzzles/other --key keys --grid 10x6 --device cpu --seed 1").out,
              testing::ContainsRegex("mean accuracy of 2 puzzles: (9.|100)\\...% of neighbours"));
  EXPECT_THAT(jigsaw("shuffle photo.png -o p.png --piece 16 --erode 8").err, HasSubstr("leaves nothing"));
  EXPECT_THAT(jigsaw("shuffle photo.png -o p.png --piece 16 --missing 0.1").err, HasSubstr("must name a folder"));
}

TEST_F(MessyJigsaws, AnErodedPhotographIsLearnedAndShredsAreRestored) {
  EVO_NEED_DATASETS();
  shuffle("'" + dataset("jigsaw/mcgill540/1.jpg") + "' --piece 28 --erode 2 --key key.json -o puzzle.png");
  const Printed eroded = solve("puzzle.png --key key.json --training-steps 300");
  EXPECT_EQ(eroded["settings/measure"], "learned");
  EXPECT_GT(number(eroded, "neighbour"), 0.9);
  EXPECT_NEAR(number(eroded, "confidence"), number(eroded, "neighbour"), 0.1);

  solve("'" + dataset("jigsaw/shreds/strips") + "'");
  EXPECT_EQ(solved(), read_picture(dataset("jigsaw/shreds/strips-answer.png")));
}

}  // namespace
}  // namespace evo::test
