#include "command.hpp"
#include "core/walls.hpp"
#include "end_flags.hpp"
#include "grid_output.hpp"
#include "lowroad/field.hpp"
#include "render/picture.hpp"
#include "search_job.hpp"
#include "values.hpp"

namespace lowroad::cli {
namespace {

class CorridorCommand : public Command {
 public:
  void declare(Flags& flags) override {
    flags.argument("GRID", grid_help, search_.path);
    output_.declare(flags, grid_formats());
    flags.value("--within", "COST", "Blank the cells whose best route is dearer by more than this",
                [this](const std::string& text) { within_ = parse_amount(text); });
    from_.declare(flags);
    to_.declare(flags);
    search_.declare(flags);
    flags.examples(
        "  lowroad corridor dungeon.txt --within 0\n"
        "  lowroad corridor cost.tif --from left --to right --moves 8 --within 500 -o "
        "corridor.png");
  }

  Exit run() override {
    SearchJob job(search_, {});
    GridOutput output(job.outputs(), output_.path(), output_.format());
    const LoadedGrid& grid = job.load();
    const Rules rules = search_.rules.rules_for(grid);
    const std::vector<Cell> starts = from_.cells_on(grid);
    const std::vector<Cell> goals = to_.cells_on(grid);
    output.place_like(grid.file);

    std::optional<Corridor> found;
    job.search([&](const Options& options) {
      found = corridor(grid.costs.view, as_sources(starts), goals, rules, options, within_);
    });
    const Corridor& result = found.value();
    if (result) {
      const GridView view(result.excess.totals().data(), result.excess.rows(),
                          result.excess.cols());
      output.write(view, -9999, [&] {
        return field_picture({view}, {grid.costs.view, rules.walls}, starts, goals);
      });
      job.outputs().commit();
    } else {
      report(why_no_route(result.outcome, starts, goals, rules));
    }
    job.print_stats();
    return result ? Exit::done : Exit::no;
  }

 private:
  SearchFlags search_;
  OutputFlags output_;
  EndFlags from_{EndFlags::Side::start};
  EndFlags to_{EndFlags::Side::goal};
  double within_ = infinity;
};

}  // namespace

std::unique_ptr<Command> make_corridor_command() { return std::make_unique<CorridorCommand>(); }

}  // namespace lowroad::cli
