#include "search/any_angle/straighten.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>

#include "graph/any_angle/lines.hpp"

namespace lowroad {
namespace {

// The same ground in one line or in two rounds differently, and one is better.
constexpr double rounding_of_lines = 1e-13;
// A pass leaves at least a quarter of the bends.
constexpr std::size_t most_lines_joined = 4;
constexpr int most_dropping_passes = 24;
constexpr int most_rounds = 12;
// A round that gains less than this share of the total is the last.
constexpr double least_gain_of_a_round = 2e-6;

class Straightener {
 public:
  Straightener(const Graph& graph, std::span<const Cell> cells, Run& run)
      : graph_(graph), run_(run) {
    bends_.reserve(cells.size());
    for (const Cell cell : cells)
      bends_.push_back({cell, bends_.empty() ? 0 : cost_of(bends_.back().cell, cell), pass_});
  }

  Route route(double spent) && {
    drop_bends(0);
    for (int round = 0, since = 0; round < most_rounds && bends_.size() > 2; ++round) {
      const double before = total(0);
      const int began = ++pass_;
      for (const int stride : {16, 4, 1}) {
        for (int axis = 0; axis < 4; ++axis) move_bends(axis, stride, since);
      }
      add_bends(since);
      drop_bends(began);
      since = began;
      if (!(total(0) < before * (1 - least_gain_of_a_round))) break;
    }
    // The bends may lie on the wrong side of a wall that the straight line misses.
    const double direct = cost_of(bends_.front().cell, bends_.back().cell);
    if (bends_.size() > 2 && direct <= total(0) * (1 + rounding_of_lines))
      bends_ = {bends_.front(), {bends_.back().cell, direct, pass_}};
    Route found{Outcome::found, total(spent), {}};
    found.cells.reserve(bends_.size());
    for (const Bend& bend : bends_) found.cells.push_back(bend.cell);
    return found;
  }

 private:
  struct Bend {
    Cell cell;
    /// Of the line that ends here, and the pass that last changed that.
    double cost;
    int changed;
  };

  [[nodiscard]] double total(double spent) const {
    for (const Bend& bend : bends_) spent += bend.cost;
    return spent;
  }

  [[nodiscard]] Cell offset(Cell from, Cell to) const {
    return offset_between(from, to, graph_.steps.girth());
  }

  [[nodiscard]] int cells_between(Cell from, Cell to) const {
    const Cell by = offset(from, to);
    return std::max(std::abs(by.row), std::abs(by.col));
  }

  double cost_of(Cell from, Cell to) {
    run_.tick_now_and_then();
    return measure_line(graph_, from, to).cost;
  }

  /// Nothing if it is not open ground.
  [[nodiscard]] std::optional<Cell> shifted(Cell cell, int direction, int stride) const {
    const Cell by = Steps::offsets[direction % 8];
    cell = graph_.steps.wrapped(cell + Cell{by.row * stride, by.col * stride});
    return graph_.grid.contains(cell) && graph_.is_open(cell) ? std::optional(cell) : std::nullopt;
  }

  /// The direction that is nearest to a right angle with the way from one cell to another.
  [[nodiscard]] int sideways(Cell from, Cell to) const {
    const Cell by = offset(from, to);
    return static_cast<int>(std::abs(by.col) >= std::abs(by.row) ? Heading::n : Heading::e);
  }

  void drop_bends(int since) {
    for (int count = 0; count < most_dropping_passes && drop_once(since); ++count) since = pass_;
  }

  /// Keeps the cheapest choice among the bends. Only lines over a change are new.
  bool drop_once(int since) {
    struct Way {
      double total, last_cost;
      std::size_t lines_joined;
    };
    std::vector<Way> ways(bends_.size());
    for (std::size_t to = 1; to < bends_.size(); ++to) {
      Way& way = ways[to] = {ways[to - 1].total + bends_[to].cost, bends_[to].cost, 1};
      bool is_new = bends_[to].changed >= since;
      for (std::size_t lines = 2; lines <= std::min(most_lines_joined, to); ++lines) {
        is_new |= bends_[to - lines + 1].changed >= since;
        if (!is_new) continue;
        const double cost = cost_of(bends_[to - lines].cell, bends_[to].cell);
        const double total = ways[to - lines].total + cost;
        if (total * (1 - 0x1p-51) - cost * rounding_of_lines <= way.total && total < infinity)
          way = {total, cost, lines};
      }
    }
    ++pass_;
    std::size_t first = bends_.size();
    for (std::size_t at = first - 1; at > 0; at -= ways[at].lines_joined) {
      const int changed = ways[at].lines_joined > 1 ? pass_ : bends_[at].changed;
      bends_[--first] = {bends_[at].cell, ways[at].last_cost, changed};
    }
    bends_.erase(bends_.begin() + 1, bends_.begin() + static_cast<std::ptrdiff_t>(first));
    return first > 1;
  }

  /// Gives each bend near a change the cheapest of three places: where it is, or a stride either
  /// way along an axis. That lies sideways, and then an eighth of a turn further for each `axis`.
  void move_bends(int axis, int stride, int since) {
    struct Place {
      Cell cell;
      double total = infinity, last_cost = 0;
      std::size_t before = 0;
    };
    std::vector<std::array<Place, 3>> places(bends_.size());
    places[0][0] = {bends_[0].cell, 0};
    for (std::size_t at = 1; at < bends_.size(); ++at) {
      const auto try_place = [&](std::size_t choice, Cell cell) {
        Place& place = places[at][choice] = {cell};
        for (std::size_t before = 0; before < 3; ++before) {
          const Place& from = places[at - 1][before];
          if (!(from.total < place.total)) continue;
          const double cost = before + choice == 0 ? bends_[at].cost : cost_of(from.cell, cell);
          // A move must gain more than rounding could, or it might never end.
          const double total = from.total + cost * (choice == 0 ? 1 : 1 + 1e-9);
          if (total < place.total) place = {cell, total, cost, before};
        }
      };
      try_place(0, bends_[at].cell);
      if (!may_move(at, stride, since)) continue;
      const int direction = sideways(bends_[at - 1].cell, bends_[at + 1].cell) + axis;
      for (const int choice : {1, 2}) {
        if (const auto cell = shifted(bends_[at].cell, direction + 4 * choice, stride))
          try_place(static_cast<std::size_t>(choice), *cell);
      }
    }
    for (std::size_t at = bends_.size() - 1, choice = 0; at > 0; --at) {
      const Place& place = places[at][choice];
      if (choice + place.before != 0) bends_[at] = {place.cell, place.last_cost, pass_};
      choice = place.before;
    }
  }

  [[nodiscard]] bool may_move(std::size_t at, int stride, int since) const {
    if (at + 1 == bends_.size()) return false;
    const Bend &before = bends_[at - 1], &bend = bends_[at], &after = bends_[at + 1];
    return std::max({before.changed, bend.changed, after.changed}) >= since &&
           (stride == 1 || std::min(cells_between(before.cell, bend.cell),
                                    cells_between(bend.cell, after.cell)) >= 4 * stride);
  }

  /// Tries a bend near the middle of each new line.
  void add_bends(int since) {
    std::vector<Bend> more{bends_.front()};
    for (const Bend& bend : std::span(bends_).subspan(1)) {
      const Cell from = more.back().cell;
      const Cell by = offset(from, bend.cell);
      const int length = cells_between(from, bend.cell);
      std::array<Bend, 2> best{Bend{from, 0, 0}, Bend{bend.cell, bend.cost * (1 - 1e-9), 0}};
      for (int stride = 1; bend.changed >= since && stride <= (length + 2) / 4; stride *= 4) {
        for (const int side : {0, 4}) {
          const auto cell = shifted(from + Cell{by.row / 2, by.col / 2},
                                    sideways(from, bend.cell) + side, stride);
          if (!cell) continue;
          const std::array two{Bend{*cell, cost_of(from, *cell), pass_},
                               Bend{bend.cell, cost_of(*cell, bend.cell), pass_}};
          if (two[0].cost + two[1].cost < best[0].cost + best[1].cost) best = two;
        }
      }
      if (best[0].cell == from)
        more.push_back(bend);
      else
        more.insert(more.end(), best.begin(), best.end());
    }
    bends_ = std::move(more);
  }

  const Graph& graph_;
  Run& run_;
  std::vector<Bend> bends_;
  int pass_ = 0;
};

}  // namespace

Route straightened(const Graph& graph, std::span<const Cell> cells, double spent, Run& run) {
  return Straightener(graph, cells, run).route(spent);
}

}  // namespace lowroad
