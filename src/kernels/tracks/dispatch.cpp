// Compiles the "-inl" files here once for each instruction set, and chooses among them.

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/tracks/dispatch.cpp"
#include <hwy/foreach_target.h>

#include "kernels/tracks/bytes-inl.hpp"
#include "kernels/tracks/load-inl.hpp"
#include "kernels/tracks/manholes-inl.hpp"
#include "kernels/tracks/sweep-inl.hpp"

#if HWY_ONCE
namespace lowroad {

bool manholes_within(Kernel kernel, std::span<const std::int32_t> manholes, std::int32_t lanes) {
  return LOWROAD_FOR_KERNEL(kernel, manholes::manholes_within)(manholes, lanes);
}

void pack_manholes(Kernel kernel, const std::int32_t* manholes, std::span<std::uint16_t> packed) {
  LOWROAD_FOR_KERNEL(kernel, manholes::pack_manholes)(manholes, packed);
}

Stripes stripes_for(Kernel kernel, std::size_t lanes) {
  const std::size_t width = LOWROAD_FOR_KERNEL(kernel, load::lane_vector_width)();
  return {lanes, width, (lanes + width - 1) / width};
}

void load_lane_costs(Kernel kernel, const Stripes& stripes, const GridView& grid,
                     std::int32_t first, std::size_t count, double* costs) {
  LOWROAD_FOR_KERNEL(kernel, load::load_lane_costs)(stripes, grid, first, count, costs);
}

double raise_lane_walls(Kernel kernel, std::span<double> costs, std::span<const ValueRange> walls) {
  return LOWROAD_FOR_KERNEL(kernel, load::raise_lane_walls)(costs, walls);
}

CostSurvey survey_lane_costs(Kernel kernel, std::span<const double> costs) {
  return LOWROAD_FOR_KERNEL(kernel, load::survey_lane_costs)(costs);
}

std::size_t sweep_lanes(Kernel kernel, const LaneSweep& sweep) {
  return LOWROAD_FOR_KERNEL(kernel, sweep::sweep_lanes)(sweep);
}

bool sweep_byte_lanes(Kernel kernel, const ByteSweep& sweep) {
  return LOWROAD_FOR_KERNEL(kernel, bytes::sweep_byte_lanes)(sweep);
}

}  // namespace lowroad
#endif
