#pragma once

// Tables with a place on each row.

#include <optional>
#include <string>
#include <string_view>

#include "io/common/features.hpp"
#include "io/common/grid_file.hpp"

namespace lowroad {

/// What a table of places is read for.
struct PlaceUse {
  /// The column that labels them, in any case.
  std::string id = "id";
  bool is_on_a_map = true;
  bool has_system = true;
  /// Rows of three numbers that have this shape are a grid.
  Shape grid = {};
  Caller caller = {};
};

/// Whether text that starts this way names columns of coordinates, or may be rows of `id x y`.
bool may_be_place_table(std::string_view start, const PlaceUse& use);

/// A feature for each row; one with blank coordinates has no figure. Nothing if it is no such
/// table.
std::optional<FeatureFile> read_place_table(const std::string& file, std::string_view text,
                                            const PlaceUse& use);

}  // namespace lowroad
