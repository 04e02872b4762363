#include "search/methods/reference.hpp"

#include <queue>

#include "graph/updates.hpp"
#include "search/common/dense_totals.hpp"
#include "search/traceback.hpp"

namespace lowroad {
namespace {

void search_by_reference(const Graph& graph, Task& task, std::span<double> totals) {
  struct Entry {
    double total;
    State state;
    bool operator<(const Entry& other) const { return total > other.total; }
  };
  std::priority_queue<Entry> open;
  const auto reach = [&](State state, double total) {
    double& best = totals[graph.index(state)];
    if (total < best && total <= task.limit) open.push({best = total, state});
  };

  for (const Source& seed : task.seeds) {
    for (int plane = 0; plane < graph.steps.planes(); ++plane) {
      if (graph.steps.starts_in(plane)) reach({seed.cell, plane}, seed.total);
    }
  }
  while (!open.empty() && open.top().total <= task.goals.enough()) {
    const Entry from = open.top();
    open.pop();
    if (from.total > totals[graph.index(from.state)]) continue;
    task.goals.offer(from.state.cell, from.total);
    for_each_offer(
        graph, from.state, from.total, [&](State state) { return totals[graph.index(state)]; },
        reach);
  }
}

}  // namespace

SearchMethod* ReferenceMethod::search(SearchJob& job) {
  if (job.field.empty()) totals_ = Pages<double>(graph_.state_count());
  const std::span<double> totals = job.field.empty() ? totals_.span() : job.field;
  std::fill(totals.begin(), totals.end(), infinity);
  search_by_reference(graph_, job.task, totals);
  return this;
}

// It takes no chart, so that the chart is tested against it too.
std::vector<Cell> ReferenceMethod::route_to(const Task& task, Source goal, PlateauChart& /*chart*/,
                                            Run& run) {
  DenseTotals totals(graph_, totals_.data());
  return trace_back(graph_, task.seeds, totals, goal, run);
}

void ReferenceMethod::for_each_row(const RowVisitor& visit) {
  DenseTotals(graph_, totals_.data()).for_each_reached(visit);
}

}  // namespace lowroad
