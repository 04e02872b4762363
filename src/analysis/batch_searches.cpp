#include "analysis/batch_searches.hpp"

#include <algorithm>
#include <utility>

#include "analysis/too_large.hpp"
#include "search/common/one_each.hpp"

namespace lowroad {
namespace {

// How many searches are run first, to learn what the rest will cost.
constexpr std::size_t sample_size = 8;

using Members = std::span<const PlacedQuery>;

class GroupSearches {
 public:
  GroupSearches(PreparedMap& map, const QueryGroups& groups, std::span<double> totals, Run& run)
      : map_(map),
        graph_(map.graph()),
        run_(run),
        totals_(totals),
        rest_(groups.list()),
        group_count_(rest_.size()) {
    if (!rest_.empty() && rest_.front().shares_goal)
      backward_.emplace(graph_.under(graph_.steps.from_the_end()));
  }

  /// Returns the queries that share a goal and need a search from their start after all.
  std::vector<PlacedQuery> answer() && {
    searches_.resize(1);
    const double effort_a_group = answer_sample();
    if (!rest_.empty()) {
      const auto by_start = std::ranges::count(rest_, false, &QueryGroup::shares_goal);
      run_.begin_part(share_done(), share_done());
      map_.make_landmarks_if_they_pay(
          static_cast<double>(by_start) / static_cast<double>(groups_done_) / 2, run_);
      if (map_.landmarks() != nullptr) weigh_landmarks(effort_a_group);
      run_.begin_part(share_done(), 1);
      answer_rest(effort_a_group * static_cast<double>(rest_.size()));
    }
    std::vector<PlacedQuery> left;
    for (Searches& searches : searches_) {
      left.insert(left.end(), searches.left.begin(), searches.left.end());
      if (searches.forward) map_.give_back(std::move(searches.forward));
    }
    return left;
  }

 private:
  // Those of one thread.
  struct Searches {
    std::unique_ptr<Search> forward, backward;
    std::vector<PlacedQuery> left;
  };

  [[nodiscard]] double share_done(std::size_t more = 0) const {
    return static_cast<double>(groups_done_ + more) / static_cast<double>(group_count_);
  }

  // Returns the mean effort.
  double answer_sample() {
    const std::size_t spacing = rest_.size() / sample_size + 1;
    double effort = 0;
    for (std::size_t at = spacing / 2; at < rest_.size(); at += spacing) {
      run_.begin_part(share_done(), share_done(1));
      effort += answer_group(std::exchange(rest_[at], {}), searches_[0], run_);
    }
    std::erase_if(rest_, [](const QueryGroup& group) { return group.members.empty(); });
    return effort / static_cast<double>(std::max<std::size_t>(groups_done_, 1));
  }

  // Landmarks guide toward one goal alone, so a few queries may be quicker one at a time.
  void weigh_landmarks(double effort_a_group) {
    double effort = 0;
    std::size_t count = 0;
    const std::size_t spacing = rest_.size() / sample_size + 1;
    for (std::size_t at = 0; at < rest_.size(); at += spacing) {
      Members& members = rest_[at].members;
      if (members.size() == 1 || rest_[at].shares_goal) continue;
      effort += answer_from_start(members.subspan(members.size() / 2, 1), searches_[0], run_);
      ++count;
    }
    if (count > 0)
      most_singly_ = effort_a_group * static_cast<double>(count) / std::max(effort, 1.0);
  }

  void answer_rest(double effort) {
    const int threads = effort < tuned::effort_before_threads && !run_.tuning().threads
                            ? 1
                            : run_.threads(graph_.state_count(), Run::Searches::one_each);
    searches_.resize(static_cast<std::size_t>(threads));
    // Handing out a group and reading the clock would take as long as a quick one.
    const auto bundle = static_cast<std::size_t>(
        std::clamp(20'000 * static_cast<double>(rest_.size()) / (effort + 1), 1.0, 32.0));
    search_one_each((rest_.size() - 1) / bundle + 1, threads, run_,
                    [&](int thread, std::size_t item, Run& alone) {
                      for (std::size_t at = item * bundle;
                           at < std::min(rest_.size(), (item + 1) * bundle); ++at) {
                        answer_group(rest_[at], searches_[thread], alone);
                      }
                    });
  }

  double answer_group(const QueryGroup& group, Searches& searches, Run& run) {
    const Members members = group.members;
    double effort = 0;
    if (group.shares_goal) {
      effort = answer_from_goal(members, searches, run);
    } else if (is_quicker_singly(members)) {
      for (const PlacedQuery& member : members)
        effort += answer_from_start({&member, 1}, searches, run);
    } else {
      effort = answer_from_start(members, searches, run);
    }
    ++groups_done_;
    return effort;
  }

  [[nodiscard]] bool is_quicker_singly(Members members) const {
    if (static_cast<double>(members.size()) <= most_singly_) return true;
    double effort = 0;
    for (const auto& [query, place] : members)
      effort += map_.quick().effort_between(query.start, query.goal);
    return effort < tuned::effort_of_a_search;
  }

  double answer_from_start(Members members, Searches& searches, Run& run) {
    const Landmarks* const landmarks = map_.landmarks();
    const auto [start, first_goal] = members.front().query;
    if (members.size() == 1) {
      if (const auto route =
              map_.quick().between({start}, first_goal, QuickRoutes::Wanted::total, run)) {
        totals_[members.front().place] = route->total;
        return std::min(map_.quick().effort_between(start, first_goal), tuned::effort_of_a_search);
      }
    }
    if (!searches.forward) searches.forward = map_.borrow();
    const double effort = search_between(graph_, start, members, &Query::goal, map_.limit(),
                                         landmarks, *searches.forward, run);
    if (effort > 0) map_.count_for_landmarks(start, effort);
    return effort;
  }

  double answer_from_goal(Members members, Searches& searches, Run& run) {
    run.note(FastPath::from_the_goal);
    if (!searches.backward) searches.backward = std::make_unique<Search>(backward_.value(), true);
    // A real total that is added up from its end rounds differently, which at the limit could
    // decide whether there is a route.
    const bool is_exact = graph_.has_whole_arcs();
    const double limit = map_.limit();
    const double effort =
        search_between(backward_.value(), members.front().query.goal, members, &Query::start,
                       is_exact ? limit : limit * (1 + 1e-9), nullptr, *searches.backward, run);
    if (is_exact) return effort;
    for (const PlacedQuery& member : members) {
      double& total = totals_[member.place];
      if (is_close_to_limit(total, limit)) searches.left.push_back(member);
      if (total > limit) total = infinity;
    }
    return effort;
  }

  // One search from `from`, which gives each member the total at its `far_end`.
  double search_between(const Graph& graph, Cell from, Members members, Cell Query::*far_end,
                        double limit, const Landmarks* landmarks, Search& search, Run& run) {
    std::vector<Cell> goals;
    for (const auto& [query, place] : members) {
      run.tick_now_and_then();
      if (landmarks == nullptr || landmarks->covers(query.*far_end) == landmarks->covers(from))
        goals.push_back(query.*far_end);
    }
    if (goals.empty()) return 0;
    const Source start{from};
    Task task{seeds_of(graph, std::span(&start, 1)), limit,
              Goals(graph, goals, Goals::Wanted::every)};
    task.heuristic = Heuristic(graph, task.goals, landmarks);
    search.reach_goals(task, run);
    refuse_too_large_goals(graph, task, goals, run);
    for (const auto& [query, place] : members) {
      run.tick_now_and_then();
      totals_[place] = search.route_to(task, {&(query.*far_end), 1}, false, run).total;
    }
    run.tick(1);
    return search.effort();
  }

  PreparedMap& map_;
  const Graph& graph_;
  Run& run_;
  std::span<double> totals_;
  std::vector<QueryGroup> rest_;
  std::size_t group_count_;
  std::atomic<std::size_t> groups_done_ = 0;
  double most_singly_ = 1;
  std::optional<Graph> backward_;
  std::vector<Searches> searches_;
};

}  // namespace

void answer_by_searches(PreparedMap& map, std::vector<PlacedQuery> queries,
                        std::span<double> totals, Run& run) {
  if (queries.empty()) return;
  run.begin_part(0, 0);
  map.make_landmarks_if_they_pay(1, run);
  QueryGroups groups(std::move(queries), run);
  groups.gather_by_goal(map.graph(), map.quick(), run);
  const QueryGroups left(GroupSearches(map, groups, totals, run).answer(), run);
  GroupSearches(map, left, totals, run).answer();
}

}  // namespace lowroad
