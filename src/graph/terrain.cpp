#include "graph/terrain.hpp"

#include <string>

#include "graph/rules.hpp"
#include "graph/words.hpp"

namespace lowroad {
namespace {

double metres_a_minute(SpeedUnit unit) {
  if (unit == SpeedUnit::metres_per_second) return 60;
  return (unit == SpeedUnit::miles_per_hour ? 1609.344 : 1000) / 60;
}

void require_shape_of(const GridView& grid, const std::optional<GridView>& layer,
                      const std::string& what) {
  if (!layer || shape_of(*layer) == shape_of(grid)) return;
  refuse(what + " has " + shape_of(*layer) + " cells and the grid has " + shape_of(grid) +
         "; give it a value for each cell of the grid");
}

bool may_take(const Steps& steps, Span span) {
  if (span == Span::diagonal) return steps.has_diagonals();
  return span < Span::diagonal || steps.has_knights();
}

}  // namespace

bool Terrain::is_in(const Rules& rules) {
  return model_of(rules) == Model::length &&
         (!rules.row_lengths.empty() || rules.elevation || rules.unit);
}

Terrain::Terrain(const GridView& grid, const Rules& rules, const Steps& steps) {
  require_shape_of(grid, rules.elevation, "the elevation");
  require_shape_of(grid, rules.motor, "the motor grid");
  require_lengths_for(rules, grid.rows());
  measure_rows(rules, steps);
  if (rules.unit) pace = rules.map_unit / metres_a_minute(*rules.unit);
  if (!rules.elevation) return;
  relief = Relief{*rules.elevation,
                  Walls(rules.elevation->type(), rules.elevation_nodata),
                  rules.slope == Slope::none ? std::nullopt : rules.motor,
                  SlopeRule(rules),
                  rules.map_unit,
                  rules.z_factor / rules.map_unit};
}

Terrain Terrain::of_rows(std::int32_t first, std::int32_t count) const {
  Terrain part;
  part.pace = pace;
  part.relief = relief;
  part.bounds_ = bounds_;
  part.rows_ = rows_differ() ? std::vector(&rows_[first], &rows_[first] + count) : rows_;
  return part;
}

void Terrain::measure_rows(const Rules& rules, const Steps& steps) {
  rows_.resize(std::max<std::size_t>(rules.row_lengths.size(), 1));
  for (const int direction : one_of_each_span) {
    const Step& step = steps.toward(direction);
    // Where a step cannot be taken, any usable weight will do.
    double weight = step.weight;
    Bounds& bounds = bounds_[step.span] = {weight, weight};
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (row + step.offset.row < rules.row_lengths.size() && may_take(steps, step.span)) {
        const auto& [across, down, diagonal, tall, wide] = rules.row_lengths[row];
        const double length = std::array{across, down, diagonal, tall, wide}[step.span];
        if (!is_usable_length(length)) {
          refuse("a step from row " + std::to_string(row) + " has the length " + to_text(length) +
                 "; it must be above 0 (from 1e-150 to 1e150)");
        }
        weight = length / step.cells_touched();
        if (row == 0) bounds = {weight, weight};
        bounds = {std::min(bounds.least, weight), std::max(bounds.most, weight)};
      }
      rows_[row][step.span] = weight;
    }
  }
}

double Terrain::cost_of(Cell cell, double value) const {
  if (value == infinity || (relief && relief->height(cell) == infinity)) return infinity;
  return open_cost(value);
}

Bounds Terrain::sloped_bounds(const Step& step, Bounds cells) const {
  const Bounds weights = weight_bounds(step);
  const Bounds lengths{weights.least * step.cells_touched(), weights.most * step.cells_touched()};
  const MaxSlope limits = relief->rule.too_steep;
  const double steepest = std::min(relief->range * (relief->height_unit / lengths.least),
                                   std::max(limits.up, limits.down));
  const auto most_per_length = [&]<typename C>(const C& curve) {
    const double factor = curve.bounds(steepest).most;
    return C::adds ? cells.most + factor * relief->map_unit : cells.most * std::max(factor, 1.0);
  };
  return {relief->least_cost(2 * cells.least, lengths.least / 2),
          std::visit(most_per_length, relief->rule.curve) * lengths.most * slope_slack};
}

}  // namespace lowroad
