#pragma once

#include <optional>
#include <vector>

#include "core/ground.hpp"
#include "core/pages.hpp"
#include "lowroad/field.hpp"

namespace lowroad {

struct Field::Data {
  /// What a traceback needs.
  struct Routes {
    Ground ground;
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
