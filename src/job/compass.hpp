#pragma once

#include <optional>

#include "io/common/georeference.hpp"

namespace lowroad::job {

/// Turns the map's directions into the grid's, for a raster that is stored with its rows from the
/// south, its columns from the east, or transposed. The default changes nothing.
class Compass {
 public:
  Compass() = default;
  explicit Compass(const std::optional<Georeference>& place);

  [[nodiscard]] Heading on_grid(Heading heading) const;
  [[nodiscard]] Moves on_grid(Moves moves) const;
  [[nodiscard]] Edge on_grid(Edge edge) const;
  /// The cell that is farthest toward `corner`, such as the north-west.
  [[nodiscard]] Cell corner_of(const GridView& grid, Heading corner) const;

 private:
  Heading north_ = Heading::n, east_ = Heading::e;
};

}  // namespace lowroad::job
