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
#include "search/common/task.hpp"

namespace lowroad {

struct Field::Data {
  /// What a traceback needs.
  struct Routes {
    Graph graph;
    /// Those on walls may be here, with infinite totals.
    std::shared_ptr<const Task> task;
    /// With a turn cost, the totals of every heading.
    Pages<double> states;
    /// For the directions.
    int threads;
  };

  /// Only its shape may be relied on: the costs can be gone.
  GridView grid;
  Pages<double> totals;
  Pages<std::uint32_t> nearest = {};
  std::optional<Routes> routes = std::nullopt;
  /// Made when they are first asked for, and guarded by this object's `fork_safe_mutex`.
  mutable Pages<std::uint8_t> directions = {};
};

/// `field` on surveyed ground that already runs the right way, with sources that are on it.
Field field_on(const Graph& graph, std::span<const Source> sources, double limit,
               const FieldExtras& extras, Run& run);

/// Fills in `totals`, and with a turn cost `states`. Returns the effort.
double search_field(const Graph& graph, Task task, std::span<double> states,
                    std::span<double> totals, Run& run);

/// The least of a cell's totals with each heading that a route may end in.
double lowest_over_planes(const Graph& graph, std::span<const double> states, std::size_t cell);

/// Throws `Error` unless `out` is empty or has a place for each cell.
void validate_out(const GridView& grid, const FieldOut& out);
/// Writes some of the totals, from `first` on, to `out`. Throws `Error` if one does not fit.
void write_out(const FieldOut& out, std::size_t first, std::span<const double> totals);

}  // namespace lowroad
