#include "search/traceback.hpp"

#include <algorithm>
#include <deque>
#include <optional>
#include <stdexcept>
#include <tuple>

#include "search/common/dense_totals.hpp"
#include "search/plateau_marks.hpp"
#include "search/tiles/totals.hpp"
#include "search/window.hpp"

namespace lowroad {
namespace {

template <typename Totals>
class Tracer {
 public:
  Tracer(const Graph& graph, std::span<const Source> seeds, Totals& totals, Run& run)
      : graph_(graph),
        steps_(graph.steps),
        seeds_(seeds),
        totals_(totals),
        run_(run),
        marks_(steps_) {
    for (const Source& seed : seeds) dearest_seed_ = std::max(dearest_seed_, seed.total);
  }

  [[gnu::flatten]] std::vector<Cell> trace(Source goal) {
    Walker walker{{goal.cell, 0}, steps_.arcs().front()};
    while (walker.state.plane + 1 < steps_.planes() &&
           (!steps_.ends_in(walker.state.plane) || totals_.at(walker.state) != goal.total)) {
      ++walker.state.plane;
    }
    reserve_for(goal);
    cells_.push_back(goal.cell);
    const bool is_level =
        steps_.planes() == 1 && !steps_.has_knights() && !graph_.terrain && !steps_.wraps();
    for (double total = goal.total; !is_start(walker.state, total); tick()) {
      if (is_level && descend(walker, total)) continue;
      const bool went_down = any_arc_into(walker, [&](Walker before) {
        const double earlier = total_if_tight(before, total);
        if (earlier >= total) return false;
        step_to(before.state.cell);
        walker = before;
        total = earlier;
        return true;
      });
      if (!went_down) walker = cross_plateau(walker, total);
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

  void reserve_for(Source goal) {
    const Cell gap = Box{goal.cell, goal.cell}.gap_to({seeds_[0].cell, seeds_[0].cell});
    double steps = seeds_.size() == 1 ? 1.5 * gap.row + 1.5 * gap.col : 0;
    // Where all steps cost much the same, the total gives the length away.
    const double most_steps = goal.total / graph_.cheapest_arc();
    if (graph_.dearest_arc() <= 2 * graph_.cheapest_arc() &&
        most_steps < static_cast<double>(graph_.state_count())) {
      steps = most_steps;
    }
    cells_.reserve(static_cast<std::size_t>(steps) + 4);
    if (steps > 1e5) prefer_huge_pages(cells_.data(), cells_.capacity() * sizeof(Cell));
  }

  void tick() {
    if (++steps_taken_ % (1U << 8U) == 0) run_.tick(1);
  }

  void step_to(Cell cell) {
    if (steps_.planes() == 1 || cell != cells_.back()) cells_.push_back(cell);
  }

  [[nodiscard]] bool is_start(State state, double total) const {
    if (total > dearest_seed_ || !steps_.starts_in(state.plane)) return false;
    const auto seed = first_from(seeds_, state.cell);
    return seed != seeds_.end() && seed->cell == state.cell && seed->total == total;
  }

  // Offers `accept` the state behind each arc, in the order that ties prefer, until it takes one.
  template <typename Accept>
  bool any_arc_into(Walker walker, Accept&& accept) const {
    const auto offer = [&](int arc) {
      const State before = steps_.before(walker.state, arc);
      return graph_.grid.contains(before.cell) && accept(Walker{before, arc});
    };
    if (offer(walker.arc)) return true;
    for (const int arc : steps_.arcs()) {
      if (arc != walker.arc && offer(arc)) return true;
    }
    return false;
  }

  // The total at `before` if its arc leads to exactly `total`, else infinity.
  double total_if_tight(Walker before, double total) {
    const double earlier = totals_.at(before.state);
    return earlier <= total && earlier + graph_.arc_cost(before.state, before.arc) == total
               ? earlier
               : infinity;
  }

  // The main loop's choices on level ground with free turns, with the rest taken out. It stops
  // at a plateau or where a start could be, and returns whether it moved.
  [[gnu::noinline, gnu::flatten]] bool descend(Walker& walker, double& total_reached) {
    const Box grid = box_of(graph_.grid);
    const bool pays_for_the_cell = steps_.shortcuts().first_touch_is_final;
    const std::span<const std::uint8_t> arcs = steps_.arcs();
    Cell cell = walker.state.cell;
    int heading = walker.arc;
    double total = total_reached;
    int count = 0;
    for (; count < 256 && total > dearest_seed_; ++count) {
      const double entered = pays_for_the_cell ? graph_.cost(cell) : 0;
      const auto takes = [&](int arc) {
        const Cell before = cell - Steps::offsets[arc];
        if (!grid.contains(before)) return false;
        const double earlier = totals_.at({before, 0});
        const auto step = [&] { return graph_.step_cost<void, false>(before, steps_.toward(arc)); };
        const bool is_tight = pays_for_the_cell ? earlier + entered == total && earlier < total &&
                                                      (arc % 2 == 0 || step() < infinity)
                                                : earlier < total && earlier + step() == total;
        if (is_tight) std::tie(cell, heading, total) = std::tuple(before, arc, earlier);
        return is_tight;
      };
      if (!takes(heading) && std::none_of(arcs.begin(), arcs.end(),
                                          [&](int arc) { return arc != heading && takes(arc); }))
        break;
      cells_.push_back(cell);
    }
    walker = {{cell, 0}, heading};
    total_reached = total;
    return count > 0;
  }

  [[gnu::noinline, gnu::flatten]] Walker cross_plateau(Walker entry, double total) {
    if (!waiting_) waiting_.emplace();
    waiting_->assign(1, entry);
    marks_.begin_plateau();
    marks_.mark(entry.state, entry.arc);
    for (; !waiting_->empty(); waiting_->pop_front()) {
      const Walker walker = waiting_->front();
      const bool is_exit =
          is_start(walker.state, total) || any_arc_into(walker, [&](Walker before) {
            if (marks_.arc_of(before.state) >= 0) return false;
            const double earlier = total_if_tight(before, total);
            if (earlier == total) {
              marks_.mark(before.state, before.arc);
              waiting_->push_back(before);
            }
            return earlier < total;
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

  const Graph& graph_;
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
std::vector<Cell> trace_back(const Graph& graph, std::span<const Source> seeds, Totals& totals,
                             Source goal, Run& run) {
  return Tracer<Totals>(graph, seeds, totals, run).trace(goal);
}

template std::vector<Cell> trace_back(const Graph&, std::span<const Source>, DenseTotals&, Source,
                                      Run&);
template std::vector<Cell> trace_back(const Graph&, std::span<const Source>, TileTotals&, Source,
                                      Run&);
template std::vector<Cell> trace_back(const Graph&, std::span<const Source>, WindowTotals&, Source,
                                      Run&);

}  // namespace lowroad
