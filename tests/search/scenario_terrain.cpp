#include <cmath>

#include "graph/box.hpp"
#include "scenario.hpp"

namespace lowroad::test {
namespace {

// As on a globe, perhaps up to a pole, or else with no pattern at all.
std::vector<RowLengths> random_lengths(Dice& dice, int rows) {
  const bool is_globe = !dice.one_in(3);
  const double last_width = dice.pick({0.5, 0.01, 1e-150});
  std::vector<RowLengths> lengths;
  for (int row = 0; row < rows; ++row) {
    const double across = 30 * std::lerp(1, last_width, row / std::max(rows - 1.0, 1.0));
    const auto any = [&] { return 10 + 40 * dice.fraction(); };
    lengths.push_back(is_globe ? RowLengths{across, 30, std::hypot(across, 30),
                                            std::hypot(across, 60), std::hypot(2 * across, 30)}
                               : RowLengths{any(), any(), any(), any(), any()});
  }
  return lengths;
}

void fill_heights(Dice& dice, const GridView& heights, Rules& rules) {
  constexpr double nodata = 127;
  const bool is_real = heights.type() == CostType::f32 || heights.type() == CostType::f64;
  const double missing = is_real ? dice.pick({nodata, inf, -inf, std::nan("")}) : nodata;
  const int gaps = dice.pick({0, 0, 3, 15});
  const double hills = dice.pick({0, 10, 50});
  const double roughness = dice.pick({0, 2, 20});
  if (gaps > 0 && missing == nodata) rules.elevation_nodata = {{nodata, nodata}};
  box_of(heights).for_each_cell([&](Cell cell) {
    const double height = hills * (1 + std::sin(cell.row / 5.0) * std::cos(cell.col / 7.0)) +
                          roughness * dice.fraction();
    write_cell(heights, cell, dice.below(100) < gaps ? missing : height - (is_real ? 30 : 0));
  });
}

std::vector<SlopeFactor> random_factors(Dice& dice) {
  std::vector<SlopeFactor> rows;
  double slope = dice.pick({-1000.0, -3.0, -0.5, 0.0});
  for (int count = dice.one_in(5) ? 40 : 2 + dice.below(7); count > 0; --count) {
    rows.push_back({slope, dice.pick({0.0, 0.25, 1.0, 1.0, 3.0, 8.0})});
    slope = std::max(slope + dice.pick({0.1, 0.5, 2.0}), -4.0);
  }
  return rows;
}

void add_slope_rules(Dice& dice, Rules& rules) {
  const double side = rules.row_lengths.empty() ? rules.cell_size.width : 30;
  rules.z_factor = dice.pick({1.0, 0.3048, side / 32, side / 32});
  rules.slope = static_cast<Slope>(dice.below(4));
  if (rules.slope == Slope::table) rules.slope_factors = random_factors(dice);
  if (rules.slope == Slope::naismith) rules.unit.reset();
  if (rules.slope == Slope::none || dice.one_in(4)) {
    const double up = dice.pick({0.0, 0.125, 0.5, 2.0, inf});
    rules.max_slope = {up, dice.pick({up, up, 0.25, inf})};
  }
}

}  // namespace

void add_terrain(Dice& dice, const GridView& grid, Rules& rules,
                 std::vector<std::byte>& heights_memory, std::vector<std::byte>& motor_memory) {
  rules.wrap = dice.one_in(2);
  if (rules.wrap && dice.one_in(2)) return;
  rules.model = Model::length;
  if (dice.one_in(2)) rules.row_lengths = random_lengths(dice, grid.rows());
  if (dice.one_in(3)) rules.unit = static_cast<SpeedUnit>(dice.below(3));
  if (dice.one_in(4)) rules.map_unit = 0.3048;
  if (dice.one_in(3)) return;
  rules.elevation = random_layout(dice, grid.rows(), grid.cols(), heights_memory);
  fill_heights(dice, *rules.elevation, rules);
  add_slope_rules(dice, rules);
  if (rules.slope == Slope::naismith || !dice.one_in(3)) return;
  rules.motor = random_layout(dice, grid.rows(), grid.cols(), motor_memory);
  box_of(grid).for_each_cell([&](Cell cell) {
    write_cell(*rules.motor, cell, dice.pick({0, 0, 1, 7}));
  });
}

}  // namespace lowroad::test
