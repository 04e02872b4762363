// Many queries on one map, on one thread, with all preparation timed. The public maps are read from
// the folder that LOWROAD_DATA names, by default ../shared/data.

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include "contest.hpp"
#include "generate/generate.hpp"
#include "graph/walls.hpp"
#include "io/grid/costs.hpp"
#include "io/grid/readers.hpp"
#include "io/tables/readers.hpp"
#include "plain_a_star.hpp"
#include "platform/pages.hpp"

namespace lowroad::bench {
namespace {

struct Map {
  Costs costs;
  Rules rules;
  std::vector<Query> queries = {};
};

std::function<std::vector<double>()> answer(std::vector<double> totals) {
  return [kept = std::move(totals)] { return kept; };
}

void beside_a_star(const std::string& name, const std::function<Map()>& make) {
  const auto contestants = [=] {
    const Map map = make();
    return Contestants(
        [=] { return answer(plain_a_star(map.costs.view, map.rules, map.queries)); },
        [=] { return answer(Solver(map.costs.view, map.rules).totals(map.queries, {1})); });
  };
  add_contest("batch/" + name, "a-star", contestants, 1e-10);
}

Map read_map(const std::string& path, Diagonals diagonals, const ReadOptions& options = {}) {
  Input input(path);
  const Costs costs = costs_of(read_grid(input, options), path, options);
  return {costs, {.moves = Moves::eight(), .diagonals = diagonals, .walls = costs.walls}};
}

Map with_random_queries(Map map, std::size_t count) {
  const GridView& grid = map.costs.view;
  const Walls walls(grid.type(), map.rules.walls);
  generate::Random random(1);
  const auto open_cell = [&] {
    for (;;) {
      const Cell cell{static_cast<std::int32_t>(random.up_to(grid.rows() - 1)),
                      static_cast<std::int32_t>(random.up_to(grid.cols() - 1))};
      if (walls.cost_of(grid.at(cell)) < infinity) return cell;
    }
  };
  while (map.queries.size() < count) map.queries.push_back({open_cell(), open_cell()});
  return map;
}

void add_public_maps(const std::string& data) {
  for (const char* const name : {"arena", "brc202d", "8room_000", "maze512-1-0"}) {
    beside_a_star(name, [path = data + "/movingai/" + name + ".map"] {
      Map map = read_map(path, Diagonals::both_open);
      Input scenario(path + ".scen");
      map.queries = read_queries(scenario, map.costs.view).queries;
      return map;
    });
  }
  beside_a_star("maryland", [stem = data + "/rasters/nlcd_2016_frederick_md"] {
    Input table(stem + ".resistance.tsv");
    return with_random_queries(
        read_map(stem + ".tif", Diagonals::one_open, {.table = read_cost_table(table)}), 1000);
  });
}

// The same thousand ten-step routes on grids of any size: each repeats one 256 x 256 dungeon, and
// the queries are scattered over all the copies, so the large grid's memory is never in the cache.
Contestant short_routes(std::int32_t side) {
  constexpr std::int32_t period = 256;
  const auto pattern = generate::dungeon(period, period, 1).costs;
  const auto costs = std::make_shared<Pages<std::uint8_t>>(static_cast<std::size_t>(side) * side);
  for (std::size_t at = 0; at < costs->size(); ++at)
    (*costs)[at] = pattern[at / side % period * period + at % period];
  const auto solver = std::make_shared<Solver>(GridView(costs->data(), side, side));
  const auto copies = std::make_shared<generate::Random>(2);
  return [costs, solver, copies, side] {
    generate::Random places(3);
    const auto along = [&] {
      return static_cast<std::int32_t>(copies->up_to(side / period - 1) * period + 64 +
                                       places.up_to(127));
    };
    std::vector<double> totals;
    while (totals.size() < 1000) {
      const Cell start{along(), along()};
      totals.push_back(solver->solve(start, {start.row + 5, start.col + 5}).total);
    }
    return answer(totals);
  };
}

// A game's level of 80 x 50, with routes of up to five steps.
Map short_queries(double wall_share, std::uint32_t highest) {
  const auto costs = std::make_shared<std::vector<std::uint8_t>>(80 * 50);
  generate::Random random(4);
  for (std::uint8_t& cost : *costs)
    cost = static_cast<std::uint8_t>(
        random.fraction() < wall_share ? 0 : 1 + random.up_to(highest - 1));
  Map map{{{costs->data(), 50, 80}, costs, {}}, {.moves = Moves::eight(), .walls = {{0, 0}}}};
  const auto from = [&](int first, std::uint32_t span) {
    return first + static_cast<int>(random.up_to(span));
  };
  while (map.queries.size() < 1000) {
    const Cell start{from(5, 39), from(5, 69)};
    const Cell goal{from(start.row - 5, 10), from(start.col - 5, 10)};
    if (map.costs.view.at(start) > 0 && map.costs.view.at(goal) > 0)
      map.queries.push_back({start, goal});
  }
  return map;
}

}  // namespace
}  // namespace lowroad::bench

int main(int argc, char** argv) {
  using namespace lowroad::bench;
  add_contest("1000-short-routes/side-16384", "side-256",
              [] { return Contestants(short_routes(256), short_routes(16384)); });
  beside_a_star("short/empty", [] { return short_queries(0, 1); });
  beside_a_star("short/walls", [] { return short_queries(0.2, 1); });
  beside_a_star("short/weights", [] { return short_queries(0.2, 9); });
  beside_a_star("terrain", [] {
    const auto terrain =
        std::make_shared<lowroad::generate::Grid<float>>(lowroad::generate::terrain(512, 512, 1));
    return with_random_queries({{terrain->view(), terrain, {}}, {.moves = lowroad::Moves::eight()}},
                               300);
  });
  const char* const named = std::getenv("LOWROAD_DATA");
  const std::string data = named != nullptr ? named : "../shared/data";
  if (std::filesystem::exists(data)) {
    add_public_maps(data);
  } else {
    std::printf("skipped: the public maps, since there is no %s\n", data.c_str());
  }
  return run_contests(argc, argv);
}
