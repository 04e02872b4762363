#pragma once

// What every search method has in common.
//
// A method is a class derived from `SearchMethod`, made from a graph and whether it will be reused.
// Its static `can_do(const Situation&)` says where its answers are right, and `plan.cpp` says where
// it is the quickest. All give the reference's bytes, so the choice affects only speed.

#include <algorithm>
#include <functional>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "search/common/run.hpp"
#include "search/common/task.hpp"

namespace lowroad {

class PlateauChart;
class SearchMethod;
struct SearchJob;

/// What a search is to find.
enum class Sought : std::uint8_t {
  goals,    ///< The goals' totals, and afterwards routes to them.
  reached,  ///< Every finite total, in the method's own memory.
  field     ///< Every total, in the caller's array.
};

/// All that the choice of a method depends on.
struct Situation {
  const Graph& graph;
  const Task& task;
  const Tuning& tuning;
  Sought sought;
  /// Whether other tasks will follow, each of which must cost only what it touches.
  bool reusable;
  /// The share of open cells with more than two ways out. It takes a sample, so it is asked for
  /// only where it matters.
  std::function<double()> junction_share;
  /// What earlier attempts at this task have shown.
  bool tiles_gave_up = false;
  bool outgrew_narrow_totals = false;
};

/// A method's constructor, which also serves as its name.
using MethodId = std::unique_ptr<SearchMethod> (*)(const Graph& graph, bool reusable);

template <typename M>
std::unique_ptr<SearchMethod> make_method(const Graph& graph, bool reusable) {
  return std::make_unique<M>(graph, reusable);
}

template <typename M>
inline constexpr MethodId method_id = &make_method<M>;

/// How a task is to be carried out.
struct Plan {
  MethodId method = nullptr;
  Width width = Width::wide;
  /// For the tiles: whether they may try a Dijkstra probe, and a backward search from the goal.
  bool may_probe = false;
  bool is_bidirectional = false;
};

/// Holds the memory that it works in, and in that the last task's answer.
class SearchMethod {
 public:
  SearchMethod() = default;
  SearchMethod(const SearchMethod&) = delete;
  SearchMethod& operator=(const SearchMethod&) = delete;
  virtual ~SearchMethod() = default;

  /// Fills the job's field, or leaves the goals' totals in its task. Returns the method that holds
  /// the answer, which is this one unless it called on another, or null if it gave up.
  virtual SearchMethod* search(SearchJob& job) = 0;

  /// After `Sought::goals`: the route that `trace_back` defines, to a goal that was reached.
  virtual std::vector<Cell> route_to(const Task& task, Source goal, PlateauChart& chart,
                                     Run& run) = 0;

  /// After `Sought::reached`: passes on every finite total, and perhaps some that are not.
  virtual void for_each_row(const RowVisitor& /*visit*/) {
    throw std::logic_error("this method keeps no totals");
  }

  /// The graph's costs have changed. Returns false if the method must be made anew.
  virtual bool adapt_to_new_costs() { return false; }
};

/// The methods of one `Search`, each made when it is first needed.
class MethodSet {
 public:
  MethodSet(const Graph& graph, bool reusable) : graph_(graph), reusable_(reusable) {}

  SearchMethod& get(MethodId id) {
    for (const auto& [made_by, method] : made_) {
      if (made_by == id) return *method;
    }
    return *made_.emplace_back(id, id(graph_, reusable_)).second;
  }

  template <typename M>
  M& get() {
    return static_cast<M&>(get(method_id<M>));
  }

  void clear() { made_.clear(); }

  void adapt_to_new_costs() {
    std::erase_if(made_, [](const auto& made) { return !made.second->adapt_to_new_costs(); });
  }

 private:
  const Graph& graph_;
  bool reusable_;
  std::vector<std::pair<MethodId, std::unique_ptr<SearchMethod>>> made_;
};

/// One task on its way through the methods.
struct SearchJob {
  Task& task;
  /// Empty unless a field is sought.
  std::span<double> field;
  MethodSet& methods;
  Run& run;
  Plan plan = {};
  /// Roughly how many nanoseconds the methods have taken so far.
  double effort = 0;
  /// Whether each entry of `field` is infinite, or a total that some route has.
  bool field_is_ready = false;

  /// Makes that so.
  void ready_field() {
    if (field.empty() || std::exchange(field_is_ready, true)) return;
    run.pass_over(field.size(), [&](std::size_t first, std::size_t end) {
      std::fill(field.data() + first, field.data() + end, infinity);
    });
  }
};

}  // namespace lowroad
