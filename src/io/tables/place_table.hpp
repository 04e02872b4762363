#pragma once

// Tables with a place on each row.

#include <optional>
#include <string>
#include <string_view>

#include "io/tables/place_kinds.hpp"

namespace lowroad {

/// Whether text that starts this way names columns of coordinates, or may be rows of `id x y`.
bool may_be_place_table(std::string_view start, const PlaceUse& use);

/// A feature for each row; one with blank coordinates has no figure. Nothing if it is no such
/// table.
std::optional<FeatureFile> read_place_table(const std::string& file, std::string_view text,
                                            const PlaceUse& use);

}  // namespace lowroad
