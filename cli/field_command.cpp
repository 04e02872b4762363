#include <algorithm>
#include <limits>

#include "command.hpp"
#include "core/pages.hpp"
#include "core/walls.hpp"
#include "end_flags.hpp"
#include "grid_output.hpp"
#include "io/failure.hpp"
#include "lowroad/field.hpp"
#include "render/picture.hpp"
#include "search_job.hpp"
#include "sources.hpp"

namespace lowroad::cli {
namespace {

template <typename Id>
void write_nearest_as(GridOutput& output, const Field& totals, const NamedSources& sources,
                      const Ground& ground) {
  const Pages<Id> ids(totals.nearest().size());
  std::transform(totals.nearest().begin(), totals.nearest().end(), ids.data(),
                 [&](std::uint32_t place) {
                   return place == 0 ? 0 : static_cast<Id>(sources.ids[place - 1]);
                 });
  const GridView view(ids.data(), totals.rows(), totals.cols());
  const ValueRange unreached{0, 0};
  output.write(view, 0, [&] {
    return field_picture({view, {&unreached, 1}}, ground, sources.cells, {});
  });
}

class FieldCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.argument("GRID", grid_help, search_.path);
    output_.declare(flags, grid_formats());
    flags.path("--nearest", "FILE",
               "Also write each cell's nearest source, in the format of FILE's ending",
               nearest_path_);
    from_.declare(flags);
    flags.path("--sources", "FILE", "A grid whose non-zero cells are the ids of sources",
               sources_path_);
    search_.declare(flags);
    flags.examples(
        "  lowroad field dungeon.txt --from 0,0\n"
        "  lowroad field cost.tif --sources towns.tif --moves 8 -o travel.tif --nearest zones.tif");
  }

  Exit run() override {
    if (!sources_path_.empty() && !from_.empty())
      throw Failure("give --from or --sources, not both");
    if (nearest_path_ == "-" && output_.path() == "-") {
      throw Failure("--nearest - needs -o, since both cannot be standard output");
    }
    SearchJob job(search_, {sources_path_});
    GridOutput output(job.outputs(), output_.path(), output_.format());
    std::optional<GridOutput> nearest;
    if (!nearest_path_.empty())
      nearest.emplace(job.outputs(), nearest_path_, grid_format_of(nearest_path_));
    const LoadedGrid& grid = job.load();
    const Rules rules = search_.rules.rules_for(grid);
    const NamedSources sources = sources_path_.empty()
                                     ? numbered_sources(from_.groups_on(grid))
                                     : read_sources(sources_path_, grid, job.outputs());
    output.place_like(grid.file);
    if (nearest) nearest->place_like(grid.file);

    std::optional<Field> totals;
    job.search([&](const Options& options) {
      totals = field(grid.costs.view, as_sources(sources.cells), rules, options,
                     {.nearest = nearest.has_value()});
    });
    const Ground ground{grid.costs.view, rules.walls};
    const bool any_open = has_open_cell(ground, sources.cells);
    if (any_open && totals) {
      const GridView view(totals->totals().data(), totals->rows(), totals->cols());
      output.write(view, -9999, [&] { return field_picture({view}, ground, sources.cells, {}); });
      if (nearest) write_nearest(*nearest, *totals, sources, ground);
      job.outputs().commit();
    } else {
      report(why_no_route(Outcome::start_on_wall, sources.cells, {}, rules));
    }
    job.print_stats();
    return any_open ? Exit::done : Exit::no;
  }

 private:
  static bool has_open_cell(const Ground& ground, const std::vector<Cell>& cells) {
    const Walls walls(ground.grid.type(), ground.walls);
    return std::ranges::any_of(
        cells, [&](Cell cell) { return walls.cost_of(ground.grid.at(cell)) < infinity; });
  }

  static void write_nearest(GridOutput& output, const Field& totals, const NamedSources& sources,
                            const Ground& ground) {
    if (sources.ids.back() <= std::numeric_limits<std::int32_t>::max()) {
      return write_nearest_as<std::int32_t>(output, totals, sources, ground);
    }
    write_nearest_as<std::int64_t>(output, totals, sources, ground);
  }

  SearchFlags search_;
  OutputFlags output_;
  EndFlags from_{EndFlags::Side::start};
  std::string sources_path_;
  std::string nearest_path_;
};

}  // namespace

std::unique_ptr<Command> make_field_command() { return std::make_unique<FieldCommand>(); }

}  // namespace lowroad::cli
