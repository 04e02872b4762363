#include "analysis/links/fans.hpp"

#include <algorithm>
#include <optional>

#include "analysis/one_each.hpp"
#include "analysis/too_large.hpp"
#include "search/search.hpp"

namespace lowroad {
namespace {

std::size_t hub_of(const Link& link, Hub hub) {
  return hub == Hub::from ? link.from : link.to.value_or(0);
}

Source cheapest_cell(const Goals& goals, std::span<const Cell> cells) {
  Source best{{}, infinity};
  for (const Cell cell : cells) {
    const double total = goals.total_at(cell);
    if (std::tie(total, cell) < std::tie(best.total, best.cell)) best = {cell, total};
  }
  return best;
}

void settle_fan(const Network& network, Fan fan, FanWork work, Search& search, Run& run) {
  const bool is_forward = work.hub == Hub::from;
  const Graph& graph = is_forward ? network.graph : network.backward;
  std::vector<std::span<const Cell>> spokes;
  std::vector<Cell> cells;
  for (const Link* const link : fan) {
    spokes.emplace_back(is_forward ? network.ends[hub_of(*link, Hub::to)]
                                   : network.places[link->from]);
    if (work.only_cheapest) cells.insert(cells.end(), spokes.back().begin(), spokes.back().end());
  }
  const Place& hub = (is_forward ? network.places : network.ends)[hub_of(*fan[0], work.hub)];
  Task task{
      seeds_of(graph, hub), network.limit,
      work.only_cheapest ? Goals(graph, cells, Goals::Wanted::cheapest) : Goals(graph, spokes)};
  if (task.seeds.empty() || task.goals.list().empty()) return;
  task.steering = Steering(graph, task.goals, nullptr);
  search.reach_goals(task, run);
  const double enough = task.goals.enough();
  for (std::size_t at = 0; at < fan.size(); ++at) {
    const Source goal = cheapest_cell(task.goals, spokes[at]);
    if (goal.total > enough) continue;
    refuse_too_large_goals(graph, task,
                           goal.total < infinity ? std::span(&goal.cell, 1) : spokes[at], run);
    fan[at]->total = goal.total;
    if (!work.routes || goal.total == infinity) continue;
    fan[at]->cells = search.route_to(task, goal, run);
    if (!is_forward) std::reverse(fan[at]->cells.begin(), fan[at]->cells.end());
  }
}

}  // namespace

int threads_for_fans(const Graph& graph, std::size_t links, const Run& run) {
  const bool is_small = static_cast<double>(graph.state_count()) * static_cast<double>(links) < 1e6;
  if (is_small && !run.tuning().threads) return 1;
  return run.threads(graph.state_count(), Run::Searches::one_each);
}

void for_each_fan(std::vector<Link*> links, Hub hub, int threads, Run& run,
                  const std::function<void(int, Fan, Run&)>& work) {
  std::stable_sort(links.begin(), links.end(),
                   [&](const Link* a, const Link* b) { return hub_of(*a, hub) < hub_of(*b, hub); });
  std::vector<Fan> fans;
  for (std::size_t first = 0, end = 0; first < links.size(); first = end) {
    while (end < links.size() && hub_of(*links[end], hub) == hub_of(*links[first], hub)) ++end;
    fans.emplace_back(&links[first], end - first);
  }
  if (fans.size() == 1) return work(0, fans[0], run);  // Its one search can use every thread.
  search_one_each(fans.size(), threads, run,
                  [&](int thread, std::size_t at, Run& alone) { work(thread, fans[at], alone); });
}

void settle(const Network& network, std::vector<Link*> links, FanWork work, Run& run) {
  const Graph& graph = work.hub == Hub::from ? network.graph : network.backward;
  const int threads = threads_for_fans(graph, links.size(), run);
  std::vector<std::optional<Search>> searches(static_cast<std::size_t>(threads));
  for_each_fan(std::move(links), work.hub, threads, run, [&](int thread, Fan fan, Run& alone) {
    std::optional<Search>& search = searches[thread];
    settle_fan(network, fan, work, search ? *search : search.emplace(graph, true), alone);
  });
}

}  // namespace lowroad
