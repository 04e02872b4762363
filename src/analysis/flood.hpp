#pragma once

// Spreading labels along the arcs that account for the totals. A lower label takes over.

#include <cstddef>
#include <cstdint>
#include <span>

#include "lowroad/route.hpp"
#include "platform/pages.hpp"
#include "search/common/run.hpp"

namespace lowroad {

/// A label that has come to a state.
struct Claim {
  std::uint32_t label;
  std::size_t state;
};

/// Sources, or some of a longer list.
struct NumberedSources {
  std::span<const Source> list;
  /// Their places in the longer list, counted from 0; empty if there is none.
  std::span<const std::size_t> places = {};

  [[nodiscard]] std::uint32_t label(std::size_t at) const {
    return static_cast<std::uint32_t>((places.empty() ? at : places[at]) + 1);
  }
};

/// Each state's lowest label, from the `sources` that give their cells' totals and from `claims`; 0
/// where there is none.
Pages<std::uint32_t> flood_labels(const Graph& graph, const NumberedSources& sources,
                                  std::span<const Claim> claims, const double* totals, Run& run);

}  // namespace lowroad
