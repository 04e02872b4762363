#pragma once

// Each state's source, from the finished totals. Labels carried along during a search would go
// stale where a better total rounds to the same one further on.

#include <cstdint>
#include <span>
#include <utility>

#include "analysis/flood.hpp"
#include "graph/store.hpp"
#include "lowroad/route.hpp"
#include "search/common/run.hpp"

namespace lowroad {

/// For each state, the earliest of `sources` that gives its total, counted from 1; 0 if unreached.
Store<std::uint32_t> label_states(const Graph& graph, std::span<const Source> sources,
                                  const Store<double>& totals, Run& run);

/// The last step of that under `Moves::any()`, where `seeds` are from `with_rays`. A total that is
/// interpolated between the ways from two sources may be too low by a part of a step, and come from
/// the worse. So a ray that is within that of the total decides.
Store<std::uint32_t> label_by_rays(const Graph& graph, const NumberedSources& seeds,
                                   const Store<double>& totals, Store<std::uint32_t> labels);

/// The total and the label of a cell's best state.
std::pair<double, std::uint32_t> best_heading(const Graph& graph, const double* totals,
                                              const std::uint32_t* labels, std::size_t cell);

/// `Field::nearest`, from those labels.
Store<std::uint32_t> label_cells(const Graph& graph, const NumberedSources& sources,
                                 const Store<double>& totals, Store<std::uint32_t> labels,
                                 Run& run);

}  // namespace lowroad
