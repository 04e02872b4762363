// Turns a piece of a grid, whose rows are lanes, into points of striped doubles.
//
// A square of as many lanes and points as a vector has slots is widened and transposed in
// registers. Other layouts, and the few points left over, are copied a cell at a time.

#include <hwy/highway.h>

#include "kernels/wasm_doubles.hpp"

#include <algorithm>
#include <array>

#include "graph/stored.hpp"
#include "graph/walls.hpp"
#include "kernels/tracks/tracks.hpp"
#include "platform/prefetch.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE::load {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::ScalableTag<double>;
using Vector = hn::Vec<Doubles>;
inline constexpr Doubles d;
inline constexpr std::size_t width = hn::MaxLanes(d);

template <typename T>
HWY_INLINE Vector load_widened(const std::byte* address) {
  const hn::Rebind<std::int32_t, Doubles> ints;
  const auto load = hn::LoadU(hn::Rebind<T, Doubles>(), reinterpret_cast<const T*>(address));
  if constexpr (std::is_same_v<T, double>) {
    return load;
  } else if constexpr (sizeof(T) == 8) {
    return hn::ConvertTo(d, load);
  } else if constexpr (sizeof(T) == 4) {
    return hn::PromoteTo(d, load);
  } else {
    return hn::PromoteTo(d, hn::PromoteTo(ints, load));
  }
}

template <typename T>
HWY_INLINE void copy_square(const std::array<const std::byte*, width>& rows, std::size_t offset,
                            double* out, [[maybe_unused]] std::size_t stride) {
  const Vector first = load_widened<T>(rows[0] + offset);
#if HWY_TARGET == HWY_SCALAR
  hn::Store(first, d, out);
#else
  const Vector second = load_widened<T>(rows[1] + offset);
  const Vector even = hn::InterleaveLower(d, first, second);
  const Vector odd = hn::InterleaveUpper(d, first, second);
  if constexpr (width == 2) {
    hn::Store(even, d, out);
    hn::Store(odd, d, out + stride);
  } else {
    const Vector third = load_widened<T>(rows[width - 2] + offset);
    const Vector fourth = load_widened<T>(rows[width - 1] + offset);
    const Vector more_even = hn::InterleaveLower(d, third, fourth);
    const Vector more_odd = hn::InterleaveUpper(d, third, fourth);
    hn::Store(hn::ConcatLowerLower(d, more_even, even), d, out);
    hn::Store(hn::ConcatLowerLower(d, more_odd, odd), d, out + stride);
    hn::Store(hn::ConcatUpperUpper(d, more_even, even), d, out + 2 * stride);
    hn::Store(hn::ConcatUpperUpper(d, more_odd, odd), d, out + 3 * stride);
  }
#endif
}

template <typename T>
bool loads_as_vectors(const GridView& grid) {
  const auto origin = reinterpret_cast<std::uintptr_t>(grid.origin());
  return grid.col_stride() == sizeof(T) &&
         (origin | static_cast<std::uintptr_t>(grid.row_stride())) % sizeof(T) == 0;
}

/// Fills one vector of each point.
template <typename T>
void load_stripe(const Stripes& stripes, std::size_t vector, const GridView& grid,
                 std::int32_t first, std::size_t count, double* out) {
  const std::size_t stride = stripes.size();
  const bool more_follow = first + 2 * count <= static_cast<std::size_t>(grid.cols());
  std::array<const std::byte*, width> rows{};
  for (std::size_t slot = 0; slot < width; ++slot) {
    const std::size_t lane = std::min(slot * stripes.vectors + vector, stripes.lanes - 1);
    rows[slot] = address_of(grid, {static_cast<std::int32_t>(lane), first});
  }
  std::size_t point = 0;
  // Highway cannot widen the two largest unsigned types on every target.
  if constexpr (std::is_signed_v<T> || sizeof(T) < 4) {
    if (loads_as_vectors<T>(grid)) {
      // There are too many rows for the processor to follow by itself.
      for (std::size_t ahead = 0; more_follow && ahead < count * sizeof(T); ahead += 64) {
        for (const std::byte* row : rows) prefetch<2>(row + count * sizeof(T) + ahead);
      }
      for (; point + width <= count; point += width) {
        copy_square<T>(rows, point * sizeof(T), out + point * stride, stride);
      }
    }
  }
  for (; point < count; ++point) {
    const std::ptrdiff_t offset = static_cast<std::ptrdiff_t>(point) * grid.col_stride();
    for (std::size_t slot = 0; slot < width; ++slot) {
      out[point * stride + slot] = static_cast<double>(read_stored<T>(rows[slot] + offset));
    }
  }
}

}  // namespace

inline std::size_t lane_vector_width() { return width; }

inline void load_lane_costs(const Stripes& stripes, const GridView& grid, std::int32_t first,
                            std::size_t count, double* costs) {
  const auto load = with_stored_type(
      grid.type(), []<typename T>(std::type_identity<T>) { return &load_stripe<T>; });
  for (std::size_t vector = 0; vector < stripes.vectors; ++vector) {
    load(stripes, vector, grid, first, count, costs + vector * width);
  }
  for (std::size_t lane = stripes.lanes; lane < stripes.size(); ++lane) {
    double* const padding = costs + stripes.place_of(lane);
    for (std::size_t point = 0; point < count; ++point) padding[point * stripes.size()] = infinity;
  }
}

inline double raise_lane_walls(std::span<double> costs, std::span<const ValueRange> walls) {
  const Vector wall = hn::Set(d, infinity);
  for (const ValueRange range : walls) {
    for (std::size_t at = 0; at < costs.size(); at += width) {
      const Vector cost = hn::Load(d, &costs[at]);
      const auto inside =
          hn::And(hn::Ge(cost, hn::Set(d, range.low)), hn::Le(cost, hn::Set(d, range.high)));
      hn::Store(hn::IfThenElse(inside, wall, cost), d, &costs[at]);
    }
  }
  Vector lowest = wall;
  for (std::size_t at = 0; at < costs.size(); at += width) {
    const Vector stored = hn::Load(d, &costs[at]);
    const Vector cost = hn::IfThenElse(hn::Lt(stored, wall), stored, wall);
    hn::Store(cost, d, &costs[at]);
    lowest = hn::Min(lowest, cost);
  }
  return hn::GetLane(hn::MinOfLanes(d, lowest));
}

inline CostSurvey survey_lane_costs(std::span<const double> costs) {
  Vector largest = hn::Zero(d);
  Vector fraction = hn::Zero(d);
  for (std::size_t at = 0; at < costs.size(); at += width) {
    const Vector stored = hn::Load(d, &costs[at]);
    const Vector cost = hn::IfThenElseZero(hn::Lt(stored, hn::Set(d, infinity)), stored);
    largest = hn::Max(largest, cost);
    fraction = hn::Max(fraction, hn::Sub(cost, hn::Floor(cost)));
  }
  return {hn::GetLane(hn::MaxOfLanes(d, largest)), hn::GetLane(hn::MaxOfLanes(d, fraction)) == 0};
}

}  // namespace lowroad::HWY_NAMESPACE::load
HWY_AFTER_NAMESPACE();
