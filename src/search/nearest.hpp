#pragma once

#include <cstdint>
#include <span>

#include "core/ground.hpp"
#include "core/pages.hpp"
#include "lowroad/route.hpp"
#include "search/run.hpp"

namespace lowroad {

/// `Field::nearest`, from the finished totals of all states. Labels carried along during a search
/// would go stale where a better total rounds to the same one further on.
Pages<std::uint32_t> label_nearest(const Ground& ground, std::span<const Source> sources,
                                   const double* totals, Run& run);

}  // namespace lowroad
