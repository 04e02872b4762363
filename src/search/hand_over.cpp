#include "search/hand_over.hpp"

#include <algorithm>

#include "graph/updates.hpp"

namespace lowroad {
namespace {

[[gnu::flatten]] void write_out_batch(const TileScene& scene, TileBatch& batch,
                                      DenseTotals& totals) {
  batch.run(scene.task.limit, false);
  for (int visit = 0; visit < batch.size(); ++visit) {
    for_each_state(scene.graph, scene.map.own_cells(batch.tile(visit)), [&](State state) {
      const double total = written_total(batch.visit(visit), state);
      if (total < infinity) totals.improve(state, total);
    });
  }
  batch.clear();
}

void write_out(const TileScene& scene, TileBatch& batch, DenseTotals& totals) {
  batch.clear();
  for (const Tile tile : scene.map.touched()) {
    const TileState& state = scene.map.state(tile);
    const bool is_missing = state.visited && scene.field == nullptr;
    if (state.urgency == 0 && !is_missing) continue;
    const TileOutput output = batch.spare_output(batch.size());
    batch.add(scene.map, scene.task, tile, scene.resumed_field()).output = output;
    if (batch.is_full()) write_out_batch(scene, batch, totals);
  }
  if (batch.size() > 0) write_out_batch(scene, batch, totals);
}

// A tile can hold an improving arc only if it waits, or shares cells with a tile that does.
std::vector<std::uint32_t> dirty_tiles(TileMap& map, const Steps& steps) {
  // A row's last tile may be so thin that the repeated columns reach into the one before.
  const Cell far{1, steps.wraps() ? 2 : 1};
  std::vector<std::uint32_t> ids;
  for (const Tile tile : map.touched()) {
    if (map.state(tile).urgency == 0) continue;
    Box{Cell{tile.row, tile.col} - far, Cell{tile.row, tile.col} + far}.for_each_cell([&](Cell at) {
      const Tile near = map.wrapped({at.row, at.col});
      if (map.contains(near)) ids.push_back(map.id(near));
    });
  }
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

[[gnu::flatten]] void add_open_states(const Graph& graph, const DenseTotals& totals,
                                      const Box& cells, std::vector<KeyedArrival>& front) {
  for_each_state(graph, cells, [&](State from) {
    const double total = totals.at(from);
    if (total == infinity) return;
    const auto total_at = [&](State state) { return totals.at(state); };
    bool is_open = false;
    for_each_offer(graph, from, total, total_at,
                   [&](State to, double offer) { is_open |= offer < totals.at(to); });
    if (is_open) front.push_back({0, {total, from}});
  });
}

}  // namespace

std::vector<KeyedArrival> hand_over(TileScene& scene, TileBatch& batch, DenseTotals& totals) {
  const Graph& graph = scene.graph;
  write_out(scene, batch, totals);
  Goals& goals = scene.task.goals;
  for (const Source& goal : goals.list()) {
    for_each_state(graph, {goal.cell, goal.cell},
                   [&](State state) { goals.offer(state.cell, totals.at(state)); });
  }
  std::vector<KeyedArrival> front;
  for (const std::uint32_t id : dirty_tiles(scene.map, graph.steps)) {
    add_open_states(graph, totals, scene.map.cells(scene.map.tile(id)), front);
  }
  return front;
}

}  // namespace lowroad
