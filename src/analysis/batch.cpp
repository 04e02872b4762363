#include "analysis/batch.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "analysis/batch_searches.hpp"
#include "analysis/solve.hpp"
#include "search/common/one_each.hpp"

namespace lowroad {
namespace {

/// About how many queries would share each one's search.
class Sharing {
 public:
  Sharing(const GridView& grid, std::span<const PlacedQuery> queries, Run& run)
      : grid_(grid), counts_(std::min(cell_count(grid), std::bit_ceil(4 * queries.size()))) {
    for (const auto& [query, place] : queries) {
      run.tick_now_and_then();
      for (std::uint16_t* const count : {&slot(query.start).starts, &slot(query.goal).goals})
        *count += static_cast<int>(*count < UINT16_MAX);
    }
  }

  [[nodiscard]] double of(Query query) const {
    const std::size_t starts = slot(query.start).starts;
    const std::size_t goals = slot(query.goal).goals;
    return static_cast<double>(is_better_by_goal(starts, goals) ? goals : starts);
  }

 private:
  struct Counts {
    std::uint16_t starts, goals;
  };

  // A large grid's cells are hashed, and those that meet count as one.
  [[nodiscard]] Counts& slot(Cell cell) const {
    const std::uint64_t index = index_of(grid_, cell);
    if (counts_.size() == cell_count(grid_)) return counts_[index];
    return counts_[index * 0x9E37'79B9'7F4A'7C15U >> (64 - std::countr_zero(counts_.size()))];
  }

  GridView grid_;
  Pages<Counts> counts_;
};

class Batch {
 public:
  Batch(PreparedMap& map, std::vector<PlacedQuery> open, std::span<double> totals, Run& run)
      : map_(map), effort_(map.graph()), rest_(std::move(open)), totals_(totals), run_(run) {}

  void answer() && {
    if (map_.may_make_hierarchy()) weigh_hierarchy();
    if (map_.hierarchy() != nullptr) answer_by_hierarchy();
    if (rest_.empty()) return;
    if (!map_.may_make_hierarchy())
      return answer_by_searches(map_, std::move(rest_), totals_, run_);
    answer_by_searches(map_, rest_, totals_, run_);
    map_.count_for_hierarchy(demand_like(sample_of(256)));
  }

 private:
  static constexpr std::size_t answered = SIZE_MAX;  // As a query's place.

  const Sharing& sharing() {
    return sharing_ ? *sharing_ : sharing_.emplace(map_.graph().grid, rest_, run_);
  }

  /// At most so many of the rest, spread by the golden ratio so that no pattern hides from them.
  [[nodiscard]] std::vector<PlacedQuery> sample_of(std::size_t most) const {
    if (rest_.size() <= most) return rest_;
    std::vector<PlacedQuery> sample(most);
    for (std::size_t at = 0; at < most; ++at) {
      const double along = std::fmod(0.618034 * static_cast<double>(at) + 0.5, 1);
      sample[at] = rest_[static_cast<std::size_t>(along * static_cast<double>(rest_.size()))];
    }
    return sample;
  }

  /// That of all the rest, from a sample whose totals are known.
  Demand demand_like(std::span<const PlacedQuery> sample) {
    const double scale = static_cast<double>(rest_.size()) / static_cast<double>(sample.size());
    Demand demand;
    for (const auto& [query, place] : sample) {
      const double effort = effort_.between(query.start, query.goal, totals_[place]);
      // A shared search goes as far as the furthest of its goals, which is about twice the mean.
      if (effort >= tuned::effort_of_a_search)
        demand = demand + Demand{scale * 2 * effort / (sharing().of(query) + 1), scale};
    }
    return demand;
  }

  void weigh_hierarchy() {
    const auto count = static_cast<double>(rest_.size());
    // Most batches are told apart without a pass, and most of the rest without a search.
    if (count == 0 || !map_.might_hierarchy_pay(count * effort_.over(infinity), run_)) return;
    double searches = 0;
    for (const PlacedQuery& each : rest_) searches += 1 / sharing().of(each.query);
    if (!map_.would_hierarchy_pay({searches * effort_.over(infinity), searches}, run_)) return;

    const auto sample = sample_of(static_cast<std::size_t>(std::clamp(searches / 200, 12.0, 64.0)));
    run_.begin_stage(0, 0);
    std::unique_ptr<Search> search = map_.borrow();
    for (const auto& [query, place] : sample) {
      const Source start{query.start};
      totals_[place] = solve_on(map_.graph(), *search, {&start, 1}, {&query.goal, 1}, map_.limit(),
                                map_.landmarks(), run_)
                           .total;
    }
    map_.give_back(std::move(search));
    run_.begin_stage(0, 0.5);
    map_.make_hierarchy_if_it_pays(demand_like(sample), run_);
    for (const PlacedQuery& each : sample) totals_[each.place] = infinity;  // They are asked again.
    run_.begin_stage(map_.hierarchy() != nullptr ? 0.5 : 0, 1);
  }

  // Leaves the queries that a search is quicker for, or must answer.
  void answer_by_hierarchy() {
    const Hierarchy& hierarchy = *map_.hierarchy();
    const double effort = hierarchy.labels.effort_per_query();
    const double all_effort = effort * static_cast<double>(rest_.size());
    // So many that share an end are answered sooner by one field.
    const double crowd = run_.tuning().hierarchy ? infinity : 2 * effort_.over(infinity) / effort;
    const Sharing* const crowds = static_cast<double>(rest_.size()) > crowd ? &sharing() : nullptr;
    // Near starts read the same labels, which are then still in the cache.
    if (effort > tuned::effort_of_a_search) {
      std::ranges::sort(rest_, {}, [&](const PlacedQuery& each) {
        return hierarchy.tree.places[index_of(map_.graph().grid, each.query.start)].node;
      });
    }
    const int threads = all_effort < tuned::effort_before_threads && !run_.tuning().threads
                            ? 1
                            : run_.threads(map_.graph().state_count());
    const auto bundle = static_cast<std::size_t>(std::max(16.0, 100'000 / effort));
    const auto answer_bundle = [&](int, std::size_t number, Run& alone) {
      HierarchyQuery asker = map_.hierarchy_query(alone);
      const std::size_t end = std::min(rest_.size(), (number + 1) * bundle);
      for (std::size_t at = number * bundle; at < end; ++at) {
        if (at + 2 < end) asker.expect(rest_[at + 2].query.start, rest_[at + 2].query.goal);
        auto& [query, place] = rest_[at];
        if (crowds != nullptr && crowds->of(query) > crowd) continue;
        const std::optional<Route> found = asker.between(
            {query.start}, query.goal, QuickRoutes::Wanted::total, map_.quick(), alone);
        if (found) totals_[std::exchange(place, answered)] = found->total;
      }
    };
    search_one_each((rest_.size() + bundle - 1) / bundle, threads, run_, answer_bundle);
    std::erase_if(rest_, [](const PlacedQuery& each) { return each.place == answered; });
  }

  PreparedMap& map_;
  SearchEffort effort_;
  std::vector<PlacedQuery> rest_;
  std::span<double> totals_;
  Run& run_;
  std::optional<Sharing> sharing_;
};

}  // namespace

std::vector<double> answer_batch(PreparedMap& map, std::span<const Query> queries, Run& run) {
  std::vector<PlacedQuery> open;
  open.reserve(queries.size());
  for (std::size_t place = 0; place < queries.size(); ++place) {
    run.tick_now_and_then();
    const Query query = queries[place];
    if (map.graph().is_open(query.start) && map.graph().is_open(query.goal))
      open.push_back({query, place});
  }
  std::vector<double> totals(queries.size(), infinity);
  run.begin_stage(0, 1);
  Batch(map, std::move(open), totals, run).answer();
  return totals;
}

}  // namespace lowroad
