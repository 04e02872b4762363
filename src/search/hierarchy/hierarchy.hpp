#pragma once

// An index for many queries on one map: a customizable contraction hierarchy with hub labels on its
// upper levels, built as a sparse direct solver would build it.
//
// 1. `dissection` ranks the cells, with separators above what they separate.
// 2. `contraction` adds a shortcut for each way through lower cells.
// 3. `pruning` keeps the few that no other way ties or beats, which `upward_arcs` copies out.
// 4. `hub_labels` stores the weights up from the higher cells to all their ancestors, and
//    `exit_labels` those from the rest to the higher cells around them.
// 5. `hierarchy_query` climbs from both ends to the labels, and takes the least sum.
//
// J. Dibbelt, B. Strasser and D. Wagner, "Customizable contraction hierarchies", ACM JEA 21, 2016.

#include <cstdint>
#include <memory>

#include "platform/limits.hpp"
#include "search/hierarchy/exit_labels.hpp"

namespace lowroad {

/// It never changes, so any number of threads may share one.
struct Hierarchy {
  /// Whether one can be made under these rules: steps must be alike both ways, with free turns.
  static bool suits(const Graph& graph);

  [[nodiscard]] std::size_t bytes() const {
    return tree.bytes() + arcs.bytes() + labels.bytes() + exits.bytes();
  }

  SeparatorTree tree;
  UpwardArcs arcs;
  HubLabels labels;
  ExitLabels exits;
  /// Whether every weight is a whole number, and so was not rounded.
  bool is_exact;
};

struct HierarchyTerms {
  /// How many queries are foreseen. More are worth more labels.
  double queries = tuned::queries_after_preparing;
  /// What the whole job may take.
  std::uint64_t memory = memory_limit();

  /// The most that the hierarchy may take of that, at any moment.
  [[nodiscard]] std::size_t most_bytes() const {
    return static_cast<std::size_t>(std::min(memory / 4, tuned::most_bytes_for_a_hierarchy));
  }
};

/// Null if it would not fit the terms, or the system has no memory for it. `graph` suits.
std::shared_ptr<const Hierarchy> make_hierarchy(const Graph& graph, const HierarchyTerms& terms,
                                                Run& run);

}  // namespace lowroad
