#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "lowroad/solver.hpp"
#include "platform/threads.hpp"
#include "search/quick_routes.hpp"
#include "search/search.hpp"

namespace lowroad {

/// What the queries on one grid share: the survey, searches to reuse, and landmarks once they pay.
/// Any thread may call anything here.
class PreparedMap {
 public:
  PreparedMap(Graph graph, double limit);

  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] double limit() const { return limit_; }
  [[nodiscard]] const QuickRoutes& quick() const { return quick_; }
  /// Null until they are made.
  [[nodiscard]] const Landmarks* landmarks() const { return ready_landmarks_; }

  /// A search for the caller alone. One that is not given back is simply replaced.
  std::unique_ptr<Search> borrow();
  void give_back(std::unique_ptr<Search> search);

  /// Counts the work of a search from `start`, which is open.
  void count(Cell start, double effort);
  /// Makes the landmarks if they would cost less than the work counted, times `outlook`.
  void prepare_if_it_pays(double outlook, Run& run);

 private:
  Graph graph_;
  double limit_;
  QuickRoutes quick_{graph_, limit_};
  std::mutex& mutex_ = fork_safe_mutex(this);
  std::vector<std::unique_ptr<Search>> idle_;
  double effort_ = 0;
  /// The start of the longest search so far, which is likely to lie in the largest region.
  Cell anchor_;
  double anchor_effort_ = -1;
  bool preparing_ = false;
  std::unique_ptr<Landmarks> landmarks_;
  std::atomic<const Landmarks*> ready_landmarks_ = nullptr;
};

/// `Solver::totals`, for queries that are known to be on the grid.
std::vector<double> answer_batch(PreparedMap& map, std::span<const Query> queries, Run& run);

}  // namespace lowroad
