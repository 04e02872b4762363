#pragma once

#include <optional>
#include <vector>

#include "search/blocks/block_work.hpp"
#include "search/common/dense_totals.hpp"
#include "search/common/task.hpp"
#include "search/tiles/kept.hpp"

namespace lowroad {

/// What `Search` does where the costs and the totals are on the disk.
class BlockSearch {
 public:
  BlockSearch(const Graph& graph, const Run& run) : graph_(graph), plan_(graph, run) {}

  void fill_field(Task& task, std::span<double> field, Run& run);

  /// Leaves the goals' totals in `task.goals`. It writes only the blocks that it comes to.
  void reach_goals(Task& task, Run& run);
  /// After that, what it found, and the rows of those blocks.
  [[nodiscard]] DenseTotals& totals() { return totals_.value(); }
  void for_each_row(const RowVisitor& visit);

 private:
  /// Returns which blocks it came to.
  std::vector<bool> search(Task& task, TotalsView<Width::wide> stored, Run& run) const;

  /// Calls `visit(first, room)` for each row of the blocks that are, or are not, `marked`.
  template <typename Visit>
  void along_rows(const std::vector<bool>& marks, bool marked, const Visit& visit) const;

  const Graph& graph_;
  BlockPlan plan_;
  std::optional<DenseTotals> totals_;
  std::vector<bool> written_;
};

}  // namespace lowroad
