#include "io/common/narrows.hpp"

#include <algorithm>
#include <cmath>

namespace lowroad {
namespace {

/// Where an outline meets the step from a cell, as a share of the way.
using Meeting = std::pair<Cell, double>;

/// Steps lie end to end on lines through the centres. A position is `along` one of those, and
/// `across` them, and both are whole at a centre.
struct StepLines {
  struct Position {
    double across, along;
  };

  [[nodiscard]] Position position_of(Point point) const {
    const double col = point.x + border_slack - 0.5;
    const double row = point.y + border_slack - 0.5;
    return step.row == 0 ? Position{row, col} : Position{col - step.col * row, row};
  }

  [[nodiscard]] Cell cell_at(double across, double along) const {
    const auto whole = [](double value) {
      return static_cast<std::int32_t>(std::clamp(value, -2.0, GridView::max_side + 2.0));
    };
    return step.row == 0 ? Cell{whole(across), whole(along)}
                         : Cell{whole(along), whole(across + step.col * along)};
  }

  Cell step;
};

std::vector<Meeting> meetings_with(const Features& features, std::size_t index, StepLines lines,
                                   const Box& box) {
  const Box near{box.first - Cell{1, 1}, box.last + Cell{1, 1}};
  const auto across = [&](std::int32_t row, std::int32_t col) {
    return std::round(lines.position_of(middle_of({row, col})).across);
  };
  const auto [first_line, last_line] =
      std::minmax({across(near.first.row, near.first.col), across(near.first.row, near.last.col),
                   across(near.last.row, near.first.col), across(near.last.row, near.last.col)});
  std::vector<Meeting> meetings;
  for (const Figure& ring : features.with_holes(index)) {
    const std::span<const Point> points = features.points_of(ring);
    for (std::size_t at = 0; at < points.size(); ++at) {
      auto from = lines.position_of(points[at]);
      auto to = lines.position_of(points[(at + 1) % points.size()]);
      if (from.across > to.across) std::swap(from, to);
      const double end = std::min(to.across, last_line + 1);
      auto line =
          static_cast<std::int64_t>(std::clamp(std::ceil(from.across), first_line, last_line + 1));
      for (; static_cast<double>(line) < end; ++line) {
        const double share = (static_cast<double>(line) - from.across) / (to.across - from.across);
        const double along = from.along + share * (to.along - from.along);
        const Cell cell = lines.cell_at(static_cast<double>(line), std::floor(along));
        if (near.contains(cell)) meetings.emplace_back(cell, along - std::floor(along));
      }
    }
  }
  std::ranges::sort(meetings);
  return meetings;
}

}  // namespace

std::vector<std::pair<Cell, Cell>> steps_across(const Features& features, std::size_t index,
                                                Cell step, const Box& box) {
  const std::vector<Meeting> meetings = meetings_with(features, index, {step}, box);
  std::vector<std::pair<Cell, Cell>> steps;
  for (auto at = meetings.begin(); at != meetings.end();) {
    const auto [cell, first] = *at;
    while (at != meetings.end() && at->first == cell) ++at;
    const double last = std::prev(at)->second;
    // A diagonal only grazes the corner of a polygon that follows the cells' borders.
    if (step.row != 0 && step.col != 0 && std::abs(first - 0.5) + std::abs(last - 0.5) < 1e-5)
      continue;
    steps.push_back(first + last < 1 ? std::pair(cell, cell + step) : std::pair(cell + step, cell));
  }
  return steps;
}

}  // namespace lowroad
