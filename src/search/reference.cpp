#include "search/reference.hpp"

#include <queue>
#include <vector>

namespace lowroad {

void search_by_reference(const Ground& ground, Task& task, std::span<double> totals) {
  struct Entry {
    double total;
    State state;
    bool operator<(const Entry& other) const { return total > other.total; }
  };
  std::priority_queue<Entry> open;
  const auto reach = [&](State state, double total) {
    double& best = totals[ground.index(state)];
    if (total < best && total <= task.limit) open.push({best = total, state});
  };

  for (const Source& seed : task.seeds) {
    for (int plane = 0; plane < ground.steps.planes(); ++plane) {
      if (ground.steps.starts_in(plane)) reach({seed.cell, plane}, seed.total);
    }
  }
  while (!open.empty() && open.top().total <= task.goals.enough()) {
    const Entry from = open.top();
    open.pop();
    if (from.total > totals[ground.index(from.state)]) continue;
    task.goals.offer(from.state.cell, from.total);
    ground.for_each_arc(from.state, [&](State to, double cost) { reach(to, from.total + cost); });
  }
}

}  // namespace lowroad
