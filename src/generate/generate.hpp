#pragma once

// Seeded test data. The same arguments give the same values on every platform and in every release.

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "generate/random.hpp"
#include "lowroad/grid.hpp"

namespace lowroad::generate {

/// Costs that lie row after row.
template <typename T>
struct Grid {
  std::int32_t rows = 0;
  std::int32_t cols = 0;
  std::vector<T> costs;

  [[nodiscard]] GridView view() const { return {costs.data(), rows, cols}; }
};

// Sides are 1 or more.

inline constexpr std::int32_t least_tricky_side = 5;

/// Rooms drawn evenly from 0 to `most`. `T` is `std::uint8_t`, `std::uint16_t` or `std::uint32_t`.
/// On a tricky one, every cheapest route goes up or left somewhere. That needs sides of
/// `least_tricky_side` or more, and a `most` above 0.
template <typename T = std::uint8_t>
Grid<T> dungeon(std::int32_t rows, std::int32_t cols, std::uint64_t seed, std::uint32_t most = 99,
                bool is_tricky = false);

/// A depth-first maze of corridors one cell wide, which cost 1, between infinite walls. Exactly one
/// route joins any two open cells, and the top left and bottom right are open.
Grid<float> maze(std::int32_t rows, std::int32_t cols, std::uint64_t seed);

/// Smooth hills and valleys of friction from 1 to `most`, in whole hundredths.
Grid<float> terrain(std::int32_t rows, std::int32_t cols, std::uint64_t seed, double most = 100);

/// The manhole at `point` of a track: none at either end, and elsewhere any lane or none.
std::int32_t manhole(std::int64_t point, std::int64_t length, std::int32_t lanes, Random& random);

/// The manholes at points 0 to `length`.
std::vector<std::int32_t> track(std::int64_t length, std::int32_t lanes, Random& random);

// The same as the text that people write, which the readers take back unchanged.

/// Takes the text in pieces.
using Sink = std::function<void(std::string_view)>;

/// Whole numbers, each with as many digits as `most` has.
void write_rooms(const GridView& grid, std::uint32_t most, char separator, const Sink& sink);

/// Numbers with two decimals.
void write_hundredths(const GridView& grid, char separator, const Sink& sink);

/// `#` for a wall and `.` for a floor.
void write_map(const GridView& grid, const Sink& sink);

/// The length and then the points of what `track` would return, in constant memory. The first
/// points, up to `length` of them, may be given as an `opening`.
void write_track(std::int64_t length, std::int32_t lanes, Random& random, const Sink& sink,
                 std::span<const std::int32_t> opening = {});

}  // namespace lowroad::generate
