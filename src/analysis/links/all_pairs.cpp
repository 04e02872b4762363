// One query at a time is listed and answered. Under a low limit, even listing every tip would take
// far longer than the search, so a first search from the hub then finds the tips that are within
// reach.

#include "analysis/links/all_pairs.hpp"

#include <algorithm>
#include <iterator>
#include <mutex>
#include <numeric>
#include <optional>

#include "search/common/one_each.hpp"

namespace lowroad {
namespace {

// What it takes to make a cell a goal of a search.
constexpr double effort_per_goal = 100;

/// The places that the searches look for.
class Tips {
 public:
  explicit Tips(std::span<const Place> places) : count_(places.size()) {
    for (std::size_t place = 0; place < count_; ++place) {
      for (const Cell cell : places[place]) cells_.emplace_back(cell, place);
    }
    std::sort(cells_.begin(), cells_.end());
  }

  [[nodiscard]] double effort_to_list() const {
    return effort_per_goal * static_cast<double>(cells_.size());
  }

  [[nodiscard]] std::vector<std::size_t> all() const {
    std::vector<std::size_t> tips(count_);
    std::iota(tips.begin(), tips.end(), 0);
    return tips;
  }

  /// Those that a task without goals comes to.
  std::vector<std::size_t> reached_by(Task task, Search& search, Run& run) const {
    std::vector<std::size_t> tips;
    if (task.seeds.empty()) return tips;
    search.visit_field(task, run, [&](State first, std::span<const double> totals) {
      auto at = std::lower_bound(cells_.begin(), cells_.end(), Owned(first.cell, 0));
      for (; at != cells_.end() && at->first.row == first.cell.row; ++at) {
        const auto along = static_cast<std::size_t>(at->first.col - first.cell.col);
        if (along >= totals.size()) break;
        if (totals[along] < infinity) tips.push_back(at->second);
      }
    });
    std::sort(tips.begin(), tips.end());
    tips.erase(std::unique(tips.begin(), tips.end()), tips.end());
    return tips;
  }

 private:
  using Owned = std::pair<Cell, std::size_t>;

  std::size_t count_;
  std::vector<Owned> cells_;
};

/// One thread's work.
class FanMaker {
 public:
  FanMaker(const Network& network, const Tips& tips, Among among, LinkWork work)
      : network_(network),
        graph_(graph_from(work.hub, network)),
        tips_(tips),
        among_(among),
        work_(work),
        search_(graph_, true) {}

  std::vector<Link> links_of(std::size_t hub, Run& run) {
    const bool is_backward = work_.hub == Hub::to;
    const Place& place = (is_backward ? network_.ends : network_.places)[hub];
    const std::vector<std::size_t> tips =
        looks_first_ ? tips_.reached_by({seeds_of(graph_, place), network_.limit}, search_, run)
                     : tips_.all();
    std::vector<Link> links;
    for (const std::size_t tip : tips) {
      if (among_ == Among::targets || tip > hub || (tip < hub && among_ == Among::other_places))
        links.push_back({is_backward ? tip : hub, is_backward ? hub : tip});
    }
    std::vector<Spoke> query;
    query.reserve(links.size());
    for (Link& link : links) query.push_back(spoke_of(link, is_backward, network_));
    if (!query.empty()) answer_query(graph_, network_.limit, query, work_, search_, run);
    if (network_.limit == infinity) return links;
    // A search with goals stops at the last of them, which pays only if none is out of reach.
    const bool missed_some = std::erase_if(links, std::not_fn(is_joined)) > 0 || looks_first_;
    looks_first_ = missed_some && search_.effort() < tips_.effort_to_list();
    return links;
  }

 private:
  const Network& network_;
  const Graph& graph_;
  const Tips& tips_;
  Among among_;
  LinkWork work_;
  Search search_;
  bool looks_first_ = false;
};

}  // namespace

std::vector<Link> all_pairs(const Network& network, Among among, LinkWork work, Run& run) {
  const bool is_backward = work.hub == Hub::to;
  const bool is_one_way = among == Among::later_places;
  const std::size_t pairs = network.places.size() * network.ends.size() / (is_one_way ? 2 : 1);
  std::vector<Link> links;
  if (network.limit == infinity) links.reserve(pairs);
  const Tips tips(is_backward ? network.places : network.ends);
  const std::size_t hubs =
      (is_backward ? network.ends : network.places).size() - (is_one_way ? 1 : 0);
  // A lone search can use every thread.
  if (hubs == 1) return FanMaker(network, tips, among, work).links_of(0, run);
  const int threads = threads_for_queries(network.graph, pairs, run);
  std::vector<std::optional<FanMaker>> makers(static_cast<std::size_t>(threads));
  std::mutex mutex;
  search_one_each(hubs, threads, run, [&](int thread, std::size_t hub, Run& alone) {
    std::optional<FanMaker>& maker = makers[thread];
    std::vector<Link> found =
        (maker ? *maker : maker.emplace(network, tips, among, work)).links_of(hub, alone);
    const std::scoped_lock lock(mutex);
    std::move(found.begin(), found.end(), std::back_inserter(links));
  });
  return links;
}

}  // namespace lowroad
