#pragma once

#include <cstdint>

#include "lowroad/links.hpp"

namespace lowroad {

/// `links`, for a job that may take only `memory` bytes in all.
Links links_within(std::uint64_t memory, const GridView& grid, std::span<const Place> places,
                   std::span<const Place> targets, const Rules& rules, const Options& options,
                   const LinkOptions& wanted);

}  // namespace lowroad
