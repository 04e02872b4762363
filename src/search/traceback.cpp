#include "search/traceback.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <stdexcept>

#include "search/dense_totals.hpp"
#include "search/plateau_marks.hpp"
#include "search/tile_totals.hpp"

namespace lowroad {
namespace {

template <typename Totals>
class Tracer {
 public:
  Tracer(const Ground& ground, std::span<const Source> seeds, Totals& totals, Run& run)
      : ground_(ground),
        steps_(ground.steps),
        seeds_(seeds),
        totals_(totals),
        run_(run),
        marks_(steps_) {
    for (const Source& seed : seeds) dearest_seed_ = std::max(dearest_seed_, seed.total);
  }

  std::vector<Cell> trace(Source goal) {
    Walker walker{{goal.cell, 0}, steps_.arcs().front()};
    while (walker.state.plane + 1 < steps_.planes() && totals_.at(walker.state) != goal.total) {
      ++walker.state.plane;
    }
    reserve_for(goal.total);
    cells_.push_back(goal.cell);
    for (double total = goal.total; !is_start(walker.state, total);) {
      const bool went_down = any_tight_arc(walker, total, [&](Walker before, double lower) {
        if (lower == total) return false;
        step_to(before.state.cell);
        walker = before;
        total = lower;
        return true;
      });
      if (!went_down) walker = cross_plateau(walker, total);
      tick();
    }
    std::reverse(cells_.begin(), cells_.end());
    return std::move(cells_);
  }

 private:
  // A state, and the arc by which the route leaves it.
  struct Walker {
    State state;
    int arc;
  };

  // Long routes are corridors of much the same cost, whose length the total gives away.
  void reserve_for(double total) {
    const double most_steps = total / ground_.cheapest_arc();
    if (ground_.dearest_arc() > 2 * ground_.cheapest_arc() ||
        !(most_steps < static_cast<double>(ground_.state_count()))) {
      return;
    }
    cells_.reserve(static_cast<std::size_t>(most_steps) + 2);
    prefer_huge_pages(cells_.data(), cells_.capacity() * sizeof(Cell));
  }

  void tick() {
    if (++steps_taken_ % (1U << 16U) == 0) run_.tick(1);
  }

  void step_to(Cell cell) {
    if (steps_.planes() == 1 || cell != cells_.back()) cells_.push_back(cell);
  }

  [[nodiscard]] bool is_start(State state, double total) const {
    if (total > dearest_seed_ || !steps_.starts_in(state.plane)) return false;
    const auto seed = first_from(seeds_, state.cell);
    return seed != seeds_.end() && seed->cell == state.cell && seed->total == total;
  }

  // Offers `accept` the state and total behind each tight arc, until it takes one.
  template <typename Accept>
  [[gnu::always_inline]] bool any_tight_arc(Walker walker, double total, Accept&& accept) {
    const auto offer = [&](int arc) __attribute__((always_inline)) {
      const State before = steps_.before(walker.state, arc);
      if (!ground_.grid.contains(before.cell)) return false;
      const double earlier = totals_.at(before);
      return earlier <= total && earlier + ground_.arc_cost(before, arc) == total &&
             accept(Walker{before, arc}, earlier);
    };
    if (offer(walker.arc)) return true;
    for (const int arc : steps_.arcs()) {
      if (arc != walker.arc && offer(arc)) return true;
    }
    return false;
  }

  // Marks are never cleared: each plateau lies lower than the last, so none meets another's.
  [[gnu::noinline]] Walker cross_plateau(Walker entry, double total) {
    if (!waiting_) waiting_.emplace();
    waiting_->assign(1, entry);
    marks_.mark(entry.state, entry.arc);
    for (; !waiting_->empty(); waiting_->pop_front()) {
      const Walker walker = waiting_->front();
      const bool is_exit = is_start(walker.state, total) ||
                           any_tight_arc(walker, total, [&](Walker before, double earlier) {
                             if (earlier < total) return true;
                             if (marks_.mark(before.state, before.arc)) waiting_->push_back(before);
                             return false;
                           });
      if (is_exit) {
        add_crossing(entry.state, walker.state);
        return walker;
      }
      tick();
    }
    throw std::logic_error(
        "the totals lead to no start: were the costs changed during the search?");
  }

  void add_crossing(State entry, State exit) {
    const auto first = static_cast<std::ptrdiff_t>(cells_.size());
    for (State state = exit; state != entry;) {
      const State next = steps_.after(state, marks_.arc_of(state));
      if (next.cell != state.cell) cells_.push_back(state.cell);
      state = next;
    }
    std::reverse(cells_.begin() + first, cells_.end());
  }

  const Ground& ground_;
  const Steps& steps_;
  std::span<const Source> seeds_;
  Totals& totals_;
  Run& run_;
  double dearest_seed_ = 0;
  std::size_t steps_taken_ = 0;
  std::vector<Cell> cells_;
  PlateauMarks marks_;
  std::optional<std::deque<Walker>> waiting_;  // Even an empty deque allocates.
};

}  // namespace

template <typename Totals>
std::vector<Cell> trace_back(const Ground& ground, std::span<const Source> seeds, Totals& totals,
                             Source goal, Run& run) {
  return Tracer<Totals>(ground, seeds, totals, run).trace(goal);
}

template std::vector<Cell> trace_back(const Ground&, std::span<const Source>, DenseTotals&, Source,
                                      Run&);
template std::vector<Cell> trace_back(const Ground&, std::span<const Source>, TileTotals&, Source,
                                      Run&);

}  // namespace lowroad
