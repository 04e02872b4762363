#include "job/classes.hpp"

#include "base/strings.hpp"
#include "graph/numbers.hpp"
#include "graph/words.hpp"
#include "io/tables/readers.hpp"

namespace lowroad::job {
namespace {

void weigh_speed_heading(const CostTable& table, const Request& request) {
  const std::string& heading = table.speed_heading;
  const auto has = [&](const char* part) { return mentions(heading, part); };
  const SpeedUnit named = has("mph")                ? SpeedUnit::miles_per_hour
                          : has("km") || has("kph") ? SpeedUnit::km_per_hour
                          : has("m/s")              ? SpeedUnit::metres_per_second
                                       : request.rules.unit.value_or(SpeedUnit::km_per_hour);
  if (heading.empty() || named == request.rules.unit) return;
  const Caller& caller = request.caller();
  const std::string read_as = request.rules.unit ? std::string(name_of(*request.rules.unit))
                                                 : "costs, so the fastest ground is the dearest";
  caller.doubt(table.name, "its column " + in_quotes(table.speed_heading) + " was read as " +
                               read_as + "; to read it as it is named, give " +
                               caller.option("unit", name_of(named)));
}

}  // namespace

ReadOptions with_table(const Request& request, CostTable& motor) {
  ReadOptions options = request.reading;
  if (!request.table_path.empty()) {
    Input table = request.open(request.table_path);
    options.table = read_cost_table(
        table, options.caller,
        {request.rules.unit.has_value(), request.has_slope_factors() ? &motor : nullptr});
    weigh_speed_heading(options.table, request);
  }
  for (const char32_t wall : request.wall_characters) options.table.characters[wall] = infinity;
  return options;
}

}  // namespace lowroad::job
