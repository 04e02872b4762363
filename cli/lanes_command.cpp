#include <utility>

#include "common_flags.hpp"
#include "io/write/track_report.hpp"
#include "track_drawings.hpp"
#include "track_flags.hpp"

namespace lowroad::cli {
namespace {

class LanesCommand {
 public:
  Exit run(Flags& flags) {
    flags.argument("TRACKS", "The tracks (default: standard input)", path_, false);
    output_.declare(flags, {"text", "json"});
    flags.toggle("--route", "List the jumps", route_);
    flags.toggle("--table", "List the best total to each lane (a row) at each point", table_);
    flags.toggle("--show", "Draw each track in the terminal", show_);
    flags.path("--image", "FILE.png", "Draw the tracks as a picture", image_path_);
    tracks_.declare_forms(flags);
    flags.group("Rules");
    tracks_.declare_rules(flags, "--lanes");
    flags.options("Reading the grid", job::reading_options(), request_);
    run_.declare(flags);
    flags.parse(
        "  echo 0 1 2 3 0 | lowroad lanes --route --show\n"
        "  lowroad lanes level.txt --lanes 5 --adjacent\n"
        "  lowroad lanes road.csv --grid --switch-cost 2.5 --start any --image road.png");

    tracks_.settle(request_);
    if (image_path_ == "-" && output_.path() == "-") {
      throw Failure("--image - needs -o, since both cannot be standard output");
    }
    return answer();
  }

 private:
  Exit answer() {
    Outputs outputs({path_, request_.table_path});
    Output& output = outputs.open(output_.path());
    const bool is_json = output_.format() == "json";
    TrackDrawings drawings(outputs, show_, image_path_, output.is_standard_output() && is_json);
    job::TrackSolver solver(path_, tracks_.asked, request_);
    if (solver.grid) outputs.protect(solver.grid->file.companions);
    TrackReport report(output, is_json, route_, solver.rules);
    bool is_blocked = false;
    while (auto track = solver.next({route_ || drawings.wanted(), drawings.wanted(), table_})) {
      is_blocked = is_blocked || !track->route;
      report.add(track->route, track->points, track->table);
      if (!drawings.wanted()) continue;
      drawings.add(solver.grid ? scene_of(solver.grid->costs, std::move(track->route))
                               : scene_of(std::move(track->manholes),
                                          solver.rules.lanes.value_or(0), std::move(track->route)));
    }
    report.finish();
    drawings.finish(solver.count);
    outputs.commit();
    run_.print_stats(solver.stats, solver.read_seconds, solver.solve_seconds);
    return is_blocked ? Exit::no : Exit::done;
  }

  std::string path_ = "-";
  OutputFlags output_;
  job::Request request_{program};
  RunFlags run_;
  TrackFlags tracks_;
  std::string image_path_;
  bool route_ = false;
  bool table_ = false;
  bool show_ = false;
};

}  // namespace

Exit lanes_command(Flags& flags) { return LanesCommand().run(flags); }

}  // namespace lowroad::cli
