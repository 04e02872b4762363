#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "graph/graph.hpp"
#include "lowroad/field.hpp"
#include "lowroad/route.hpp"
#include "platform/pages.hpp"
#include "search/common/run.hpp"

namespace lowroad {

struct Field::Data {
  /// What a traceback needs.
  struct Routes {
    Graph graph;
    std::vector<Source> seeds;
    /// With a turn cost, the totals of every heading.
    Pages<double> states;
  };

  /// Only its shape may be relied on: the costs can be gone.
  GridView grid;
  Pages<double> totals;
  Pages<std::uint32_t> nearest = {};
  std::optional<Routes> routes = std::nullopt;
};

}  // namespace lowroad
