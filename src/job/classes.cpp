#include "job/classes.hpp"

#include "base/strings.hpp"
#include "graph/numbers.hpp"
#include "graph/words.hpp"
#include "io/common/column_name.hpp"
#include "io/tables/readers.hpp"

namespace lowroad::job {

namespace {

/// The unit in force for a column with this heading, where `given` is the request's.
std::optional<SpeedUnit> unit_under(std::string_view heading, std::optional<SpeedUnit> given,
                                    const std::string& file, const Caller& caller) {
  const ColumnName name(heading);
  const auto fail = [&](const std::string& cause) {
    throw Failure(file, "its column " + in_quotes(heading) + " holds " + cause);
  };
  if (name.names_cost() && given) {
    fail("costs, but " + caller.option("unit") + " says that the values are speeds; leave it out");
  }
  if (!name.names_speed()) return given;
  if (name.has_other_speed_unit())
    fail("speeds in another unit than km/h, mph or m/s; convert them, and rename it");
  const std::optional<SpeedUnit> named = name.speed_unit();
  if (!named && !given) {
    fail("speeds with no unit; give " + caller.option("unit", "km/h") + ", mph or m/s");
  }
  if (named && given && named != given) {
    fail("speeds in " + std::string(name_of(*named)) + ", which conflicts with " +
         caller.option("unit", name_of(*given)) + "; leave that out, or rename the column");
  }
  return named ? named : given;
}

}  // namespace

ReadOptions with_table(const Request& request, CostTable& motor) {
  ReadOptions options = request.reading;
  if (!request.table_path.empty()) {
    Input table = request.open(request.table_path);
    options.table =
        read_cost_table(table, options.caller,
                        {request.rules.unit, request.has_slope_factors() ? &motor : nullptr,
                         options.class_column, options.cost_column, options.decimal_mark});
  } else if (!options.class_column.empty() || !options.cost_column.empty()) {
    throw Failure(
        options.caller.option(options.cost_column.empty() ? "class-column" : "cost-column") +
        " chooses a column of a table; give one with " + options.caller.option("costs"));
  }
  if (!options.takes_speeds && ColumnName(options.table.cost_heading).names_speed()) {
    throw Failure(options.table.name, "its column " + in_quotes(options.table.cost_heading) +
                                          " holds speeds, but this command needs costs");
  }
  options.table.unit = unit_under(options.table.cost_heading, request.rules.unit,
                                  options.table.name, options.caller);
  for (const char32_t wall : request.wall_characters) options.table.characters[wall] = infinity;
  return options;
}

}  // namespace lowroad::job
