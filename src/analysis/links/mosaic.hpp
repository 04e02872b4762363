#pragma once

#include "analysis/links/network.hpp"
#include "platform/pages.hpp"
#include "search/common/run.hpp"

namespace lowroad {

/// `Links::mosaic`, from links whose totals are finite.
Pages<double> mosaic_of(const Network& network, std::vector<Link*> links, double within, Run& run);

}  // namespace lowroad
