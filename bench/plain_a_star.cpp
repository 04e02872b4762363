#include "plain_a_star.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <queue>

#include "graph/walls.hpp"

namespace lowroad::bench {
namespace {

class AStar {
 public:
  AStar(const GridView& grid, const Rules& rules)
      : width_(grid.cols() + 2),
        open_sides_(static_cast<int>(rules.diagonals)),
        costs_(static_cast<std::size_t>(width_) * (grid.rows() + 2), infinity),
        totals_(costs_.size(), infinity) {
    const Walls walls(grid.type(), rules.walls);
    for (Cell cell; cell.row < grid.rows(); ++cell.row) {
      for (cell.col = 0; cell.col < grid.cols(); ++cell.col)
        costs_[padded(cell)] = walls.cost_of(grid.at(cell));
    }
    lowest_ = *std::min_element(costs_.begin(), costs_.end());
  }

  double total(Query query) {
    for (const int at : touched_) totals_[at] = infinity;
    touched_.clear();
    goal_ = query.goal;
    open_ = {};
    if (costs_[padded(query.start)] + costs_[padded(goal_)] < infinity) reach(query.start, 0);
    while (!open_.empty()) {
      const Entry from = open_.top();
      open_.pop();
      if (from.cell == goal_) return from.total;
      if (from.total == totals_[padded(from.cell)]) expand(from);
    }
    return infinity;
  }

 private:
  struct Entry {
    double key, total;
    Cell cell;
    bool operator<(const Entry& other) const {
      return key != other.key ? key > other.key : total < other.total;
    }
  };

  [[nodiscard]] int padded(Cell cell) const { return (cell.row + 1) * width_ + cell.col + 1; }

  void expand(const Entry& from) {
    const int at = padded(from.cell);
    const auto open = [&](int offset) { return costs_[at + offset] < infinity ? 1 : 0; };
    for (int down = -1; down <= 1; ++down) {
      for (int right = -1; right <= 1; ++right) {
        const bool diagonal = down != 0 && right != 0;
        if (diagonal && open(down * width_) + open(right) < open_sides_) continue;
        const double both = costs_[at] + costs_[at + down * width_ + right];
        reach({from.cell.row + down, from.cell.col + right},
              from.total + both * (diagonal ? std::numbers::sqrt2 / 2 : 0.5));
      }
    }
  }

  void reach(Cell cell, double total) {
    if (total >= totals_[padded(cell)]) return;
    totals_[padded(cell)] = total;
    touched_.push_back(padded(cell));
    const int rows = std::abs(cell.row - goal_.row);
    const int cols = std::abs(cell.col - goal_.col);
    const double octile = std::max(rows, cols) + (std::numbers::sqrt2 - 1) * std::min(rows, cols);
    open_.push({total + lowest_ * octile, total, cell});
  }

  int width_, open_sides_;
  std::vector<double> costs_, totals_;
  double lowest_;
  std::vector<int> touched_;
  Cell goal_;
  std::priority_queue<Entry> open_;
};

}  // namespace

std::vector<double> plain_a_star(const GridView& grid, const Rules& rules,
                                 std::span<const Query> queries) {
  AStar search(grid, rules);
  std::vector<double> totals;
  totals.reserve(queries.size());
  for (const Query& query : queries) totals.push_back(search.total(query));
  return totals;
}

}  // namespace lowroad::bench
