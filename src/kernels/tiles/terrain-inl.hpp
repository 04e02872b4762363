// Reading what a terrain adds to the tiles' values: the lengths of their rows, and their heights.

#include "kernels/tiles/costs-inl.hpp"
#include "kernels/tiles/price_layers-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {

/// Gives every row and lane the same weights, which stay unless the rows differ.
inline void fill_weights(Block<double> block, const Graph& graph) {
  for (const int direction : one_of_each_span) {
    const Step& step = graph.steps.toward(direction);
    const auto weight = all(graph.terrain ? graph.terrain->weights(0)[step.span] : step.weight);
    for (int row = 0; row < tile_side; ++row) store(weight, block.weights(row, step.span));
  }
}

inline void load_weights(Block<double> block, const TileJob& job) {
  int lane = 0;
  for (const TileVisit& visit : job.visits) {
    for (int row = 0; row < tile_side; ++row) {
      const RowWeights& weights = job.graph->terrain->weights(visit.corner.row + row);
      for (int span = 0; span < span_count; ++span) {
        block.weights(row, static_cast<Span>(span))[lane] = weights[span];
      }
    }
    ++lane;
  }
}

/// Replaces each cost with `change(cost, its offset)`.
template <typename Change>
HWY_INLINE void change_costs(Block<double> block, const Change& change) {
  for (int row = 0; row < tile_side; ++row) {
    for (int col = 0; col < tile_side; ++col) {
      const std::ptrdiff_t at = block.offset_of({row, col});
      store(change(load(block.costs() + at), at), block.costs() + at);
    }
  }
}

/// `Terrain::cost_of`, for the values that have been loaded as costs.
inline void load_terrain(Block<double> block, const TileJob& job) {
  const Graph& graph = *job.graph;
  const auto wall = all(infinity);
  if (graph.terrain->rows_differ()) load_weights(block, job);
  if (const double pace = graph.terrain->pace; pace > 0) {
    change_costs(block, [&](Vector<double> speed, std::ptrdiff_t /*at*/) HWY_ATTR {
      return hn::IfThenElse(hn::Lt(speed, wall), hn::Div(all(pace), speed), wall);
    });
  }
  const Relief* const relief = graph.relief();
  if (relief == nullptr) return;
  const PriceLayers<double> layers{block, graph.steps};
  load_layer(block, job, relief->heights, relief->nodata, layers.heights());
  if (relief->motor)
    load_layer(block, job, *relief->motor, Walls(CostType::u8, {}), layers.motor());
  if (!graph.survey.may_have_walls) return;
  change_costs(block, [&](Vector<double> cost, std::ptrdiff_t at) HWY_ATTR {
    return hn::IfThenElse(hn::Lt(hn::Abs(load(layers.heights() + at)), wall), cost, wall);
  });
}

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
