#pragma once

#include <queue>
#include <span>
#include <vector>

#include "search/common/task.hpp"

namespace lowroad {

/// Plain binary-heap Dijkstra, which the tests hold every other method to. `totals` start infinite.
inline void search_by_reference(const Graph& graph, Task& task, std::span<double> totals) {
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
    graph.for_each_arc(from.state, [&](State to, double cost) { reach(to, from.total + cost); });
  }
}

}  // namespace lowroad
