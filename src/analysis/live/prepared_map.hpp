#pragma once

#include <memory>
#include <span>
#include <vector>

#include "analysis/live/live_map.hpp"
#include "graph/rules.hpp"
#include "search/hierarchy/hierarchy_query.hpp"

namespace lowroad {

/// One query's hold on a `LiveMap`: the map as it was when this was made, searches to reuse, and
/// landmarks and a hierarchy once they pay. The threads of that query may share all but the
/// functions that make those.
class PreparedMap {
 public:
  explicit PreparedMap(LiveMap& map);
  PreparedMap(const PreparedMap&) = delete;
  PreparedMap& operator=(const PreparedMap&) = delete;
  ~PreparedMap() { --snapshot_->readers; }

  [[nodiscard]] const ChangingGraph& ground() const { return snapshot_->ground; }
  [[nodiscard]] const Graph& graph() const { return ground().graph(); }
  [[nodiscard]] std::uint64_t version() const { return snapshot_->version; }
  [[nodiscard]] double limit() const { return limit_of(map_.rules()); }
  [[nodiscard]] const QuickRoutes& quick() const { return snapshot_->quick.value(); }
  /// Each is null unless one serves.
  [[nodiscard]] const Landmarks* landmarks() const { return landmarks_.get(); }
  [[nodiscard]] const Hierarchy* hierarchy() const { return hierarchy_.get(); }

  /// A search for the caller alone. One that is not given back is simply replaced.
  std::unique_ptr<Search> borrow();
  void give_back(std::unique_ptr<Search> search);
  /// For the caller alone, if there is a hierarchy.
  [[nodiscard]] HierarchyQuery hierarchy_query(const Run& run) const {
    return {*hierarchy_, graph(), edits_, limit(), run.kernel()};
  }

  /// Counts the work of a search from `start`, which is open.
  void count_for_landmarks(Cell start, double effort);
  /// Makes them if they would cost less than the work counted, times `outlook`, and the map is one
  /// that decides for itself.
  void make_landmarks_if_they_pay(double outlook, Run& run);

  /// Whether the map decides for itself, and a new hierarchy is possible and not needless.
  [[nodiscard]] bool may_make_hierarchy() const { return may_make_hierarchy_; }
  void count_for_hierarchy(Demand done);
  [[nodiscard]] bool might_hierarchy_pay(double foreseen_effort, const Run& run);
  [[nodiscard]] bool would_hierarchy_pay(Demand foreseen, const Run& run);
  void make_hierarchy_if_it_pays(Demand foreseen, Run& run);

  /// Makes a hierarchy, and landmarks if there is none or the map has had edits, unless they are up
  /// to date. Returns false if the map has changed since this was made, and some are still to make.
  bool prepare(Run& run);

 private:
  using Lock = std::unique_lock<std::mutex>;

  void make_landmarks_under(Lock& lock, Run& run);
  void make_hierarchy_under(Lock& lock, double queries, Run& run);

  LiveMap& map_;
  Snapshot* snapshot_;
  std::shared_ptr<const Landmarks> landmarks_;
  std::shared_ptr<const Hierarchy> hierarchy_;
  Edits edits_;
  bool may_make_hierarchy_;
};

}  // namespace lowroad
