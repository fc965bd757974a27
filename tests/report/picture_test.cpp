#include <gtest/gtest.h>
#include <stb_image.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "report/canvas.h"
#include "report/colour.h"
#include "report/heatmap.h"
#include "report/map_drawing.h"
#include "report/strips.h"
#include "support/files.h"
#include "support/room.h"
#include "support/scenarios.h"

namespace peril::test {
namespace {

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<Colour> pixels;

  explicit Picture(const std::string& png) {
    const std::unique_ptr<unsigned char, decltype(&stbi_image_free)> bytes(
        stbi_load_from_memory(reinterpret_cast<const unsigned char*>(png.data()),
                              static_cast<int>(png.size()), &width, &height, nullptr, 3),
        stbi_image_free);
    for (int i = 0; i < 3 * width * height; i += 3)
      pixels.push_back({bytes.get()[i], bytes.get()[i + 1], bytes.get()[i + 2]});
  }

  Colour at(Point point) const { return pixels.at(rounded(point.y) * width + rounded(point.x)); }
  int count(Colour colour) const { return static_cast<int>(std::ranges::count(pixels, colour)); }
};

Grid open_level(int width, int height) {
  std::string rows = "\"" + std::string(width, '.') + "\"";
  for (int y = 1; y < height; ++y) rows += ", \"" + std::string(width, '.') + "\"";
  return load(R"({"player": {"at": [15, 15], "bot": "idle"}, "map": {"rows": [)" + rows + "]}}")
      .scenario.world_def.grid;
}

Heatmap even_map(const Grid& grid, double value) {
  const int size = grid.layout().size();
  return {.id = "even",
          .surface = {std::vector(size, value), std::vector(size, Surface::Evidence::enough)}};
}

Point centre_in_picture(const Grid& grid, Cell cell) {
  return MapDrawing(grid, "").area_of(cell).centre();
}

TEST(Heatmap, AnUnvisitedABarelyVisitedAndASafeCellAllLookDifferent) {
  const Scenario scenario = load(kRoom).scenario;
  const Grid& grid = scenario.world_def.grid;
  Heat heat(grid, 30);
  const GroupedCounts grouped(heat.layout.size(), 1);
  // One barely visited cell elsewhere keeps the legend the same in all three.
  heat.player_ticks[10] = heat.exposed_ticks[10] = 1;
  std::set<std::string> pictures;
  for (const int ticks : {0, 1, 9000}) {
    heat.player_ticks[9] = heat.exposed_ticks[9] = ticks;
    pictures.insert(draw_heatmap(danger_map(Danger(heat, grouped, grid)), grid, {}));
  }
  EXPECT_EQ(pictures.size(), 3);
}

TEST(Heatmap, OnASharedScaleALowerValueIsPaler) {
  const Grid grid = open_level(3, 3);
  std::array maps{even_map(grid, 1), even_map(grid, 4)};
  const auto colour_of = [&](const Heatmap& map) {
    return Picture(draw_heatmap(map, grid, {})).at(centre_in_picture(grid, {1, 1}));
  };
  EXPECT_EQ(colour_of(maps[0]), colour_of(maps[1]));
  share_scale(maps);
  EXPECT_EQ(colour_of(maps[0]), heat_colour(0.5));
  EXPECT_EQ(colour_of(maps[1]), heat_colour(1));
}

TEST(Heatmap, ALongOrATallLevelHasLargeCellsAndEachMarkIsInItsOwn) {
  for (const Cell size : {Cell{200, 16}, Cell{16, 200}}) {
    const Grid grid = open_level(size.x, size.y);
    const Cell last{size.x - 1, size.y - 1};
    const Vec corner = grid.layout().box(last).centre();
    const Picture picture(
        draw_heatmap(even_map(grid, 0), grid, {{.kind = Mark::Kind::start, .position = corner}}));
    EXPECT_LE(std::max(picture.width, picture.height), 1300);
    // Cells of 13 by 13 pixels would cover less, and so would strips that overlapped.
    EXPECT_GT(picture.count(heat_colour(0)), 200 * 16 * 190);
    EXPECT_EQ(picture.at(centre_in_picture(grid, last)), kPlayerColour);
  }
}

TEST(Heatmap, ABoxThatCrossesACutIsDrawnInBothStripsAndNotBetween) {
  const Grid grid = open_level(200, 16);
  const GridLayout& layout = grid.layout();
  const Box box = layout.box({40, 4}).joined(layout.box({60, 4}));
  const Picture picture(draw_map(grid, {{.kind = Mark::Kind::goal, .boxes = {box}}}, ""));
  const MapDrawing drawing(grid, "");
  ASSERT_NE(drawing.area_of({45, 4}).y, drawing.area_of({55, 4}).y);
  for (const int column : {45, 55}) {
    const Rect area = drawing.area_of({column, 4});
    EXPECT_EQ(picture.at({area.centre().x, 1.0 * area.y}), kGoalColour);
  }
  const Rect end = drawing.area_of({49, 4});
  EXPECT_EQ(picture.at({end.centre().x + end.width, 1.0 * end.y}), kWhite);
}

TEST(Strips, CoverEveryCellOnceAndKeepAPictureOfAnyLevelSmall) {
  for (const Cell size :
       {Cell{1, 1}, {30, 16}, {95, 16}, {300, 300}, {601, 1}, {2048, 16}, {2, 2048}}) {
    const Strips strips(open_level(size.x, size.y).layout());
    int pixels = 0;
    for (int strip = 0; strip < strips.count(); ++strip) {
      const Rect area = strips.area_of(strip);
      EXPECT_GT(std::min(area.width, area.height), 0);
      pixels += area.width * area.height;
    }
    EXPECT_EQ(pixels, size.x * size.y * strips.cell_size().x * strips.cell_size().y);
    EXPECT_LE(std::max(strips.bounds().width, strips.bounds().height), 3000);
    if (size.x == size.y || size.x == 30) {
      EXPECT_EQ(strips.count(), 1);
    }
  }
}

TEST(Heatmap, ALogsImageShowsInThePngTheRightWayUp) {
  const Colour green = Colour::hex(0x00c000);
  const Colour blue = Colour::hex(0x0000c0);
  Canvas image(200, 100);
  image.fill({0, 0, 200, 100}, green);
  image.fill({100, 0, 100, 50}, blue);
  const Scratch folder;
  folder.write("image.png", image.png());
  folder.write("kills.csv", "x,y\n5,95\n");
  ASSERT_EQ(folder
                .peril({"heatmap", "kills.csv", "--image", "image.png", "--cell-size", "10",
                        "--out", "out"})
                .code,
            0);
  const Picture picture(folder.read("out/deaths.png"));
  const Grid cells = open_level(20, 10);
  EXPECT_EQ(picture.at(centre_in_picture(cells, {10, 4})), blue);
  EXPECT_EQ(picture.at(centre_in_picture(cells, {9, 4})), green);
  EXPECT_EQ(picture.at(centre_in_picture(cells, {10, 5})), green);
  EXPECT_EQ(picture.at(centre_in_picture(cells, {0, 9})), blended(green, heat_colour(1), 0.95));
}

TEST(Heatmap, ADamagedImageIsLeftOutOfThePngWithAWarning) {
  const std::string whole = Canvas(200, 100).png();
  const Scratch folder;
  folder.write("image.png", whole.substr(0, whole.size() / 2));
  folder.write("kills.csv", "x,y\n5,95\n");
  ASSERT_EQ(folder.peril({"heatmap", "kills.csv", "--image", "image.png", "--out", "out"}).code, 0);
  EXPECT_NE(folder.read("out/report.html").find("damaged or too large"), std::string::npos);
}

}  // namespace
}  // namespace peril::test
