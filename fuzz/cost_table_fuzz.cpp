// Any bytes read as a table of costs from 0 up, or fail with a message.

#include "io/tables/readers.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  CostTable motor;
  Input with_modes("fuzz", fuzz::after("class,label,speed,mode\n", bytes));
  fuzz::attempt([&] { return read_cost_table(with_modes, {}, {SpeedUnit::km_per_hour, &motor}); });
  for (const auto& [value, mode] : motor.values) fuzz::require(mode == 0 || mode == 1);

  Input chosen("fuzz", std::string(bytes));
  fuzz::attempt([&] { return read_cost_table(chosen, {}, {{}, &motor, "2", "cost", ','}); });

  Input input("fuzz", std::string(bytes));
  const auto table = fuzz::attempt([&] { return read_cost_table(input); });
  if (!table) return;
  for (const auto& [value, cost] : table->values) fuzz::require(cost >= 0);
  for (const auto& [character, cost] : table->characters) fuzz::require(cost >= 0);
  const CostRanges ranges(table->ranges);
  for (const CostRange& range : table->ranges)
    fuzz::require(ranges.cost_of(range.low) && ranges.cost_of(range.high));
}
