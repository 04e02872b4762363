// Outputs that need GDAL, beside those that do not.

#include <gmock/gmock.h>

#include <algorithm>

#include "io/gdal/tiff.hpp"
#include "job/commands/command.hpp"
#include "reading.hpp"

namespace lowroad::job {
namespace {

TEST(Writing, ReportsItsProgressInEveryFormat) {
  const std::string grid = testing::TempDir() + "lowroad-writing-grid.asc";
  const std::string places = testing::TempDir() + "lowroad-writing-places.csv";
  Outputs outputs;
  outputs.open(places).write("id,row,col\na,0,0\nb,5,90\nc,70,3\n");
  Output& asc = outputs.open(grid);
  asc.write("ncols 600\nnrows 300\nxllcorner 10\nyllcorner 50\ncellsize 0.001\n");
  for (int cell = 1; cell <= 600 * 300; ++cell) asc.write(cell % 600 == 0 ? "1\n" : "1 ");
  outputs.commit();
  const std::pair<std::string, std::string> cases[]{
      {"field", "txt"}, {"field", "asc"},     {"field", "npy"}, {"field", "tif"}, {"field", "png"},
      {"solve", "txt"}, {"solve", "json"},    {"solve", "csv"}, {"solve", "gpx"}, {"links", "csv"},
      {"links", "kml"}, {"links", "geojson"}, {"links", "gpkg"}};
  for (const auto& [name, ending] : cases) {
    SCOPED_TRACE(testing::Message() << name << " to " << ending);
    Job job(Context{{as_keyword}});
    job.problem.grid = {grid};
    job.problem.reading.context.threads = 1;
    std::vector<double> shares;
    job.problem.reading.context.progress = [&](std::string_view stage, double share) {
      if (stage == "writing") shares.push_back(share);
      return true;
    };
    const Command command = command_named(name);
    command.option("crs").read(job, {"EPSG:4326"});
    if (name == "links") job.problem.from.emplace_back(Dataset{places});
    const std::string path = testing::TempDir() + "lowroad-writing-test." + ending;
    job.destinations.main = {path};
    static_cast<void>(command.run(job));
    std::remove(path.c_str());
    ASSERT_GE(shares.size(), 3U);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.back(), 1);
  }
  std::remove(grid.c_str());
  std::remove(places.c_str());
  std::remove((testing::TempDir() + "lowroad-writing-test.prj").c_str());
}

TEST(Writing, GivesAGeoTiffPastFourGigabytesABigTiffsHeader) {
  const double value = 1;
  for (const bool compressed : {false, true}) {
    for (const auto& [side, version] : {std::pair(22'000, 42), std::pair(24'000, 43)}) {
      const TiffTiles tiles({&value, CostType::f64, side, side, 0, 0}, -9999);
      const std::vector<std::size_t> sizes(tiles.count(), tiles.bytes_each());
      const auto bytes = geotiff_header("big.tif", tiles, {}, compressed).with_tiles(sizes);
      EXPECT_EQ(bytes.value().at(2) + bytes.value().at(3), version);
    }
  }
}

TEST(Writing, RefusesTilesThatAHeaderCannotList) {
  const double value = 1;
  const TiffTiles tiles({&value, CostType::f64, 600, 1, 0, 0}, std::nullopt);
  const TiffHeader header = geotiff_header("small.tif", tiles, {}, true);
  EXPECT_EQ(header.with_tiles(std::vector<std::size_t>(3, 3'000'000'000)), std::nullopt);
  const std::string bytes = header.with_tiles(std::vector<std::size_t>(3, 100)).value();
  EXPECT_TRUE(TiffHeader::of(bytes, 3));
  EXPECT_FALSE(TiffHeader::of(bytes, 4));
  EXPECT_FALSE(TiffHeader::of(bytes.substr(0, 100), 3));
}

}  // namespace
}  // namespace lowroad::job
