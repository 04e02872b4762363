#include "search/hierarchy/cuts.hpp"

#include <algorithm>

#include "graph/box.hpp"
#include "search/common/tuned.hpp"

namespace lowroad {

CutFinder::CutFinder(const Steps& steps, std::int32_t cols)
    : wrapped_cols_(steps.wraps() ? cols : 0) {
  for (Axis axis : {Axis{1, 0, 0}, Axis{0, 1, 0}, Axis{1, 1, 0}, Axis{1, -1, 0}}) {
    for (const int direction : steps.arcs())
      axis.reach = std::max(axis.reach, axis.line_of({Steps::offsets[direction], 0}));
    if (axis.reach > 0 && axis.reach <= steps.reach()) axes_.push_back(axis);
  }
  axes_.push_back({0, 0, 1, 1});
}

std::optional<Cut> CutFinder::best_cut(std::span<const FloodedCell> region) {
  Box box{region[0].cell, region[0].cell};
  for (const FloodedCell& at : region) box.include(at.cell);
  const auto size = static_cast<double>(region.size());
  std::optional<Cut> best;
  double best_cells = 1;
  double best_balance = 0;
  for (const Axis& axis : axes_) {
    if (axis.per_col != 0 && box.cols() + 2 * axis.reach > wrapped_cols_ && wrapped_cols_ != 0)
      continue;  // The region may go round behind such a line.
    const bool leans = axis.per_col < 0;
    const int first = axis.line_of({{box.first.row, leans ? box.last.col : box.first.col}, 0});
    const int last =
        axis.line_of({{box.last.row, leans ? box.first.col : box.last.col}, region.back().level});
    counts_.assign(static_cast<std::size_t>(last - first) + 1, 0);
    for (const FloodedCell& at : region) ++counts_[axis.line_of(at) - first];
    double up_to_cut = 0;
    for (int line = 0; line < last - first; ++line) {
      up_to_cut += counts_[line];
      const double cells = counts_[line] + (axis.reach > 1 && line > 0 ? counts_[line - 1] : 0);
      const double before = up_to_cut - cells;
      const double after = size - up_to_cut;
      const double balance = (before + 0.5) * after;
      if (balance * best_cells > best_balance * cells &&
          std::max(before, after) <= tuned::largest_share_after_a_cut * size) {
        best = Cut{axis, first + line};
        best_cells = cells;
        best_balance = balance;
      }
    }
  }
  return best;
}

}  // namespace lowroad
