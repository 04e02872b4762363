#pragma once

// How a raster's map lies on the globe.

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graph/prices/contract.hpp"
#include "io/common/georeference.hpp"
#include "lowroad/globe.hpp"

namespace lowroad {

/// A grid whose rows run along parallels, and whose columns are evenly spaced meridians.
struct Graticule {
  Degrees degrees;
  /// Of each row's centre, in a projection. Empty where `degrees` says it all.
  std::vector<double> latitudes = {};

  /// At a position counted in rows from the grid's top edge.
  [[nodiscard]] double latitude_at(double position) const;
};

/// For a raster in degrees or in a cylindrical projection, such as Mercator, that is not rotated.
std::optional<Graticule> graticule_of(const Georeference& place, std::int32_t rows,
                                      const std::string& file);

/// A projected raster's cells, measured on the ground but in its map units.
class GroundSteps {
 public:
  /// Nothing for a system that is no projection, or without GDAL and PROJ's database.
  static std::optional<GroundSteps> at(const Georeference& place, std::span<const Cell> cells);

  /// The mean over those cells.
  [[nodiscard]] CellSize cell_size() const;
  /// The least and the most that lengths are multiplied by, if every cell is taken to be `size`.
  [[nodiscard]] Bounds stretch(CellSize size) const;

 private:
  static constexpr int ways = 8;
  /// At each cell, the length of one cell's way in directions from along its row to nearly back.
  std::vector<std::array<double, ways>> lengths_;
};

/// Whether the system is of a kind that is drawn up for one region, and is nearly true there.
bool is_regional(std::string_view system);

}  // namespace lowroad
