#pragma once

#include <span>

#include "search/task.hpp"

namespace lowroad {

/// The share by which two totals may differ and still count as equal, since real sums depend on
/// their order. Whole totals must match exactly.
inline double tolerance_of(const Ground& ground, std::span<const Source> starts) {
  return ground.has_whole_arcs() && is_whole(starts) ? 0 : 1e-9;
}

}  // namespace lowroad
