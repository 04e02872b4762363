// Any bytes read as a table that the library takes, or fail with a message.

#include "graph/rules.hpp"
#include "io/tables/readers.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  Input input("fuzz", std::string(bytes));
  const auto table = fuzz::attempt([&] { return read_slope_table(input); });
  if (!table) return;
  const double height = 0;
  validate(
      {.elevation = GridView(&height, 1, 1), .slope = Slope::table, .slope_factors = table->rows});
}
