#pragma once

#include <memory>
#include <optional>

#include "search/blocks/block_search.hpp"
#include "search/common/dense_totals.hpp"
#include "search/common/run.hpp"
#include "search/common/task.hpp"
#include "search/plateau_chart.hpp"
#include "search/queue/breadth_first.hpp"
#include "search/queue/passages.hpp"
#include "search/tiles/far_side.hpp"
#include "search/tiles/tile_search.hpp"
#include "search/tiles/totals.hpp"

namespace lowroad {

/// Chooses the method for a task, runs it, and holds the memory that it works in.
class Search {
 public:
  /// A reusable search undoes one task's work before the next, so that each costs only what it
  /// touches. After an exception it must not be used again.
  Search(const Graph& graph, bool reusable)
      : graph_(graph), reusable_(reusable), chart_(graph, 1) {}

  /// Takes the page faults of a first query now.
  void warm_up();

  /// To be told when the graph's costs have changed.
  void forget_costs();

  /// Leaves the goals' totals in `task.goals`.
  void reach_goals(Task& task, Run& run);
  /// After `reach_goals`, the route to one that was reached. A reusable search can give several.
  std::vector<Cell> route_to(const Task& task, Source goal, Run& run);
  /// May be told, before the first, how many of those will be asked for. It changes only speed.
  void expect_routes(std::size_t count) { chart_ = PlateauChart(graph_, count); }
  /// Runs a task without goals and passes on every finite total, and some that are not. The search
  /// must be reusable, and then takes time only for what it touches.
  void visit_field(Task& task, Run& run, const RowVisitor& visit);

  /// The totals of all states, for a task without goals.
  Pages<double> fill_field(Task& task, Run& run);
  /// The same in memory that holds anything. Only here may seeds be below 0.
  void fill_field(Task& task, std::span<double> field, Run& run);

  /// Roughly how many nanoseconds the last task took, reckoned from the work that it did.
  [[nodiscard]] double effort() const { return effort_; }
  [[nodiscard]] bool ended_on_tiles() const { return ending_ == Ending::tiles; }

 private:
  /// Which memory holds the last task's answer.
  enum class Ending : std::uint8_t { tiles, dense, breadth_first, passages, blocks };

  void search(Task& task, double* field, Run& run);
  void search_at(Width width, Task& task, double* field, Run& run);
  [[nodiscard]] bool starts_with_tiles(const Task& task, const Run& run);
  [[nodiscard]] bool lies_in_passages(const Task& task, double most_junctions, const Run& run);
  /// Starts afresh by a method that works on marks. Returns false, having done nothing, if none
  /// suits.
  bool search_on_marks(Task& task, double* field, Run& run);
  [[nodiscard]] Width width_for(const Task& task) const;
  void clear_tiles(Width width, Kernels kernels);
  KeptTiles& clear_kept();
  DenseTotals& clear_dense(Width width, double* field);

  const Graph& graph_;
  bool reusable_;
  PlateauChart chart_;
  std::optional<TileMap> map_;
  std::optional<TileBatch> batch_;
  std::unique_ptr<FarSide> far_side_;
  std::optional<TileTotals> traced_;
  std::optional<KeptTiles> kept_;
  std::optional<DenseTotals> dense_;
  std::optional<BreadthFirst> breadth_first_;
  std::optional<Passages> passages_;
  std::optional<BlockSearch> blocks_;
  std::optional<double> junction_share_;
  Pages<double> reference_totals_;
  Ending ending_ = Ending::dense;
  double effort_ = 0;
};

}  // namespace lowroad
