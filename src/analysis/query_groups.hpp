#pragma once

#include <span>
#include <vector>

#include "lowroad/solver.hpp"
#include "search/quick_routes.hpp"

namespace lowroad {

/// A query, and its place among those that were asked.
struct PlacedQuery {
  Query query;
  std::size_t place;
};

/// Queries that one search can answer.
struct QueryGroup {
  std::span<const PlacedQuery> members;
  bool shares_goal = false;  ///< And otherwise a start.
};

/// Given how many queries share each end of one. It takes twice as many, so that queries at random
/// are not split between the two kinds.
constexpr bool is_better_by_goal(std::size_t sharing_start, std::size_t sharing_goal) {
  return sharing_goal > 2 * sharing_start + 2;
}

class QueryGroups {
 public:
  /// Puts each query with those that share its start.
  QueryGroups(std::vector<PlacedQuery> queries, Run& run);

  /// Moves each to those that share its goal, if many more do.
  void gather_by_goal(const Graph& graph, const QuickRoutes& quick, Run& run);

  /// They are valid while this lives.
  [[nodiscard]] std::vector<QueryGroup> list() const;

 private:
  std::vector<PlacedQuery> by_start_, by_goal_;
};

}  // namespace lowroad
