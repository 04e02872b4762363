#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "graph/store.hpp"
#include "lowroad/field.hpp"
#include "lowroad/route.hpp"
#include "search/any_angle/rays.hpp"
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
    Store<double> states;
    /// For the directions.
    int threads;
  };

  /// For the front ends, whose fields may be on the disk, where the public spans are empty.
  static const Data& of(const Field& field) { return *field.data_; }

  /// With a turn cost, those of every heading.
  [[nodiscard]] const Store<double>& state_totals() const {
    return routes && routes->states.planes() > 0 ? routes->states : totals;
  }

  /// Only its shape may be relied on: the costs can be gone.
  GridView grid;
  Store<double> totals;
  Store<std::uint32_t> nearest = {};
  std::optional<Routes> routes = std::nullopt;
  /// Made when they are first asked for, and guarded by this object's `fork_safe_mutex`.
  mutable Store<std::uint8_t> directions = {};
  mutable std::shared_ptr<const RayedSeeds> rayed = nullptr;
  /// Under `Moves::any()`, those on `graph_of_steps`.
  mutable std::shared_ptr<const Store<double>> totals_by_steps = nullptr;
};

/// `field` on surveyed ground that already runs the right way, with sources that are on it.
Field field_on(const Graph& graph, std::span<const Source> sources, double limit,
               const FieldExtras& extras, Run& run);

/// Room for the totals of every heading; empty without a turn cost.
Store<double> store_for_headings(const Graph& graph);

/// Fills in `totals`, and with a turn cost `states`. On the disk, they must start as infinite.
/// Returns the effort.
double search_field(const Graph& graph, Task task, Store<double>& states, Store<double>& totals,
                    Run& run);

/// The totals of all states, for a task without goals, kept where the costs are.
Store<double> state_totals_of(const Graph& graph, Task& task, Run& run);

/// The least of a cell's totals with each heading that a route may end in.
double lowest_over_planes(const Graph& graph, std::span<const double> states, std::size_t cell);

/// Throws `Error` unless `out` is empty or has a place for each cell.
void validate_out(const GridView& grid, const FieldOut& out);
/// Writes some of the totals, from `first` on, to `out`. Throws `Error` if one does not fit.
void write_out(const FieldOut& out, std::size_t first, std::span<const double> totals);

}  // namespace lowroad
