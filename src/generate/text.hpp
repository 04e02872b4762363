#pragma once

// Test data as the text that people write, which the readers take back unchanged.

#include <cstdint>
#include <functional>
#include <string_view>

#include "generate/random.hpp"
#include "lowroad/grid.hpp"

namespace lowroad::generate {

/// Takes the text in pieces.
using Sink = std::function<void(std::string_view)>;

/// Whole numbers, each with as many digits as `most` has.
void write_rooms(const GridView& grid, std::uint32_t most, char separator, const Sink& sink);

/// Numbers with two decimals.
void write_hundredths(const GridView& grid, char separator, const Sink& sink);

/// `#` for a wall and `.` for a floor.
void write_map(const GridView& grid, const Sink& sink);

/// The length and then the points of what `track` would return, in constant memory.
void write_track(std::int64_t length, std::int32_t lanes, Random& random, const Sink& sink);

}  // namespace lowroad::generate
