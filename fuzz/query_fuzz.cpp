// Any bytes read as queries on the grid, or fail with a message.

#include "io/tables/readers.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  const std::uint8_t cost = 1;
  const GridView grid(&cost, CostType::u8, 7, 9, 0, 0);
  for (const std::string_view start : {"", "version 1\n", "id,to_row,to_col,from_row,from_col\n"}) {
    Input input("fuzz", fuzz::after(start, bytes));
    const auto file = fuzz::attempt([&] { return read_queries(input, grid); });
    for (const Query query : file.value_or(QueryFile{}).queries) {
      fuzz::require(grid.contains(query.start) && grid.contains(query.goal));
    }
  }
}
