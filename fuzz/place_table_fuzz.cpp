// Any bytes read as points with a label each, or as no table, or fail with a message.

#include <cmath>

#include "io/tables/place_table.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  const PlaceUse use{.has_system = false, .grid = {9, 9}, .place = Georeference{}};
  for (const std::string_view header :
       {"", "id,x,y\n", "row col\n", "Lat;Lon;ID\n", "x,y,row,col\n"}) {
    const std::string text = fuzz::after(header, bytes);
    const auto read = fuzz::attempt([&] { return read_place_table("fuzz", text, use); });
    if (!read || !*read) continue;
    const FeatureFile& file = **read;
    fuzz::require(may_be_place_table(text, {}));
    fuzz::require(!file.labels || file.labels->size() == file.features.count);
    for (const Figure& figure : file.features.figures) {
      const Point point = file.features.points.at(figure.first);
      fuzz::require(figure.feature < file.features.count && std::isfinite(point.x) &&
                    std::isfinite(point.y));
    }
  }
}
