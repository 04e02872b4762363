#pragma once

#include <optional>

#include "search/hierarchy/climb.hpp"
#include "search/quick_routes.hpp"

namespace lowroad {

/// Whether the map is the one that a hierarchy was made of, or has cells that now cost more.
enum class Edits : bool { none, raised_costs };

/// One thread's queries on a hierarchy. Each gives nothing where it cannot vouch for an answer,
/// which a search must then find.
class HierarchyQuery {
 public:
  HierarchyQuery(const Hierarchy& hierarchy, const Graph& graph, Edits edits, double limit,
                 Kernel kernel);

  /// By a quick route or by the hierarchy, whichever is sooner; nothing, too, if a search would be.
  /// Both ends are open, here and below.
  std::optional<Route> between(Source start, Cell goal, QuickRoutes::Wanted wanted,
                               const QuickRoutes& quick, Run& run);
  /// Starts to fetch what a query will first read.
  void expect(Cell start, Cell goal) const {
    for (const Cell cell : {start, goal})
      prefetch(&hierarchy_.tree.places[index_of(graph_.grid, cell)]);
  }
  /// By the hierarchy alone.
  std::optional<Route> route(Source start, Cell goal);

  /// A cell's own label, for many totals that share their ends. There are no edits.
  struct Label {
    Cell cell = {};
    Pages<double> weights = {};
  };
  Label label_of(Cell cell);
  [[nodiscard]] std::optional<Route> total(const Label& start, const Label& goal) const;

 private:
  /// The two climbs of a query, over the ancestors that they share.
  struct Meeting {
    const double *from_start, *from_goal;
    std::uint32_t shared;
    double weight;
  };

  [[nodiscard]] TreePlace place_of(Cell cell) const {
    return hierarchy_.tree.places[index_of(graph_.grid, cell)];
  }
  [[nodiscard]] std::uint32_t ancestors_shared(TreePlace a, TreePlace b) const;
  Meeting meet(Cell start, Cell goal, bool is_traced);
  /// A route without its cells.
  [[nodiscard]] std::optional<Route> total_of(double weight, Source start, Cell goal) const;

  const Hierarchy& hierarchy_;
  const Graph& graph_;
  Edits edits_;
  double limit_;
  const MinPlus& kernel_;
  Climb from_start_, from_goal_;
  std::vector<Path> paths_;
};

}  // namespace lowroad
