#include "search/tiles/far_side.hpp"

namespace lowroad {
namespace {

// Nearer ends have fronts too short to fill the lanes.
constexpr double nearest_for_two_sides = 500;

// A second map would take a route over one-byte costs past 2 bytes a cell.
bool must_spare_memory(const Graph& graph) {
  return size_of(graph.grid.type()) == 1 && graph.state_count() > 100'000'000;
}

}  // namespace

bool FarSide::suits(const Graph& graph, const Task& task, const Run& run) {
  if (task.seeds.size() != 1 || task.goals.list().size() != 1 || task.still_to_pay != nullptr ||
      task.steering.uses_landmarks() || edge_length(graph.steps) != tile_side ||
      graph.steps.wraps() || must_spare_memory(graph) ||
      !(task.seeds[0].total + graph.dearest_arc() * static_cast<double>(graph.state_count()) <
        1e300)) {
    return false;
  }
  const Cell gap = task.goals.list()[0].cell - task.seeds[0].cell;
  // Where distance says much, steering does better.
  return run.tuning().two_sides.value_or(std::hypot(gap.row, gap.col) >= nearest_for_two_sides &&
                                         6 * graph.survey.lowest < graph.survey.mean);
}

double FarSide::come_to_meet(TileScene& scene, std::size_t tiles, Run& run) {
  if (map_ && map_->width() == scene.map.width() &&
      batch_.value().kernels() == run.tile_kernels()) {
    map_->clear();
  } else {
    map_.emplace(backward_, scene.map.width());
    batch_.emplace(backward_, run.tile_kernels(), scene.map.width());
  }
  const Source goal{scene.task.goals.list()[0].cell};
  Task task{seeds_of(backward_, std::span(&goal, 1))};
  TileScene back{backward_, task, *map_, nullptr, 0, nullptr};
  // A road would lead the tiles astray, and no scout could help.
  const SendScout give_up_on_a_road = [](const ScoutOrders& orders) {
    return ScoutReport{orders.taken_for_each_waiting > 0.25, 0, 0};
  };
  const Halfway halfway{scene.task.seeds[0].cell, 2 * tiles, [](std::size_t) { return false; }};
  const TileOutcome outcome =
      search_by_tiles(back, batch_.value(), give_up_on_a_road, &halfway, run);
  if (outcome.final_below > 0) {
    run.note(Path::two_sides);
    scene.rest.emplace(scene.graph, *map_, outcome.final_below);
  }
  return outcome.effort;
}

}  // namespace lowroad
