#include "graph/terrain.hpp"

#include <string>

#include "graph/hexagons.hpp"
#include "graph/rules.hpp"
#include "graph/words.hpp"

namespace lowroad {
namespace {

double metres_a_minute(SpeedUnit unit) {
  if (unit == SpeedUnit::metres_per_second) return 60;
  if (unit == SpeedUnit::knots) return 1852.0 / 60;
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

Medium medium_of(const Flow& flow, double map_unit) {
  const auto along = [&](Heading heading) {
    const Cell offset = Steps::offsets[static_cast<std::size_t>(heading)];
    return Planar<double>{offset.col * (60 / map_unit), offset.row * (60 / map_unit)};
  };
  return {flow.u, flow.v, along(flow.u_toward), along(flow.v_toward)};
}

template <typename View, typename Ground>
ByLayer<View*> layers_of(Ground& terrain) {
  const auto if_set = [](auto& layer) -> View* { return layer ? &*layer : nullptr; };
  auto* const relief = terrain.relief ? &*terrain.relief : nullptr;
  auto* const flow = terrain.flow ? &*terrain.flow : nullptr;
  return {relief ? &relief->heights : nullptr,
          relief ? if_set(relief->motor) : nullptr,
          relief ? if_set(relief->bicycle) : nullptr,
          if_set(terrain.exits),
          flow ? &flow->u : nullptr,
          flow ? &flow->v : nullptr};
}

}  // namespace

ByLayer<GridView*> Terrain::layers() { return layers_of<GridView>(*this); }
ByLayer<const GridView*> Terrain::layers() const { return layers_of<const GridView>(*this); }

bool Terrain::is_in(const Rules& rules) {
  if (rules.exits || rules.hex != Hex::none) return true;
  return model_of(rules) == Model::length &&
         (!rules.row_lengths.empty() || rules.elevation || rules.unit);
}

Terrain::Terrain(const GridView& grid, const Rules& rules, const Steps& steps)
    : exits(rules.exits) {
  require_shape_of(grid, rules.exits, "the grid of exits");
  require_shape_of(grid, rules.bicycle, "the bicycle grid");
  if (rules.flow) {
    for (const GridView& part : {rules.flow->u, rules.flow->v})
      require_shape_of(grid, part, "the flow");
    flow = medium_of(*rules.flow, rules.map_unit);
  }
  if (rules.wrap && is_flat_topped(rules.hex) && grid.cols() % 2 == 1)
    refuse("hexagons in offset columns can wrap only with an even number of columns");
  require_shape_of(grid, rules.elevation, "the elevation");
  require_shape_of(grid, rules.motor, "the motor grid");
  require_lengths_for(rules, grid.rows());
  measure_rows(rules, steps);
  if (rules.unit) pace = rules.map_unit / metres_a_minute(*rules.unit);
  if (!rules.elevation) return;
  relief = Relief{*rules.elevation,
                  Walls(rules.elevation->type(), rules.elevation_nodata),
                  rules.slope == Slope::none ? std::nullopt : rules.motor,
                  rules.slope == Slope::none ? std::nullopt : rules.bicycle,
                  SlopeRule(rules),
                  rules.map_unit,
                  rules.z_factor / rules.map_unit};
}

Terrain Terrain::of_rows(std::int32_t first, std::int32_t count) const {
  Terrain part;
  part.pace = pace;
  part.relief = relief;
  part.flow = flow;
  part.exits = exits;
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
          refuse("a step from row " + index_text(row) + " has the length " + to_text(length) +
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
  return flow && !flow->is_known_at(cell) ? infinity : open_cost(value);
}

Bounds Terrain::sloped_bounds(const Step& step, Bounds cells) const {
  const Bounds weights = weight_bounds(step);
  const Bounds lengths{weights.least * step.cells_touched(), weights.most * step.cells_touched()};
  const MaxSlope limits = relief->rule.too_steep;
  const double steepest = std::min(relief->range * (relief->height_unit / lengths.least),
                                   std::max(limits.up, limits.down));
  const auto most_per_length = [&]<typename C>(const C& curve) {
    const double factor = curve.bounds(steepest).most;
    const double ridden = relief->bicycle ? bicycle::most_factor(steepest) : 1;
    return C::adds ? cells.most + factor * relief->map_unit : cells.most * std::max(factor, ridden);
  };
  return {relief->least_cost(2 * cells.least, lengths.least / 2),
          std::visit(most_per_length, relief->rule.curve) * lengths.most * slope_slack};
}

}  // namespace lowroad
