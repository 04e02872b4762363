#include <optional>
#include <utility>

#include "base/failure.hpp"
#include "base/stopwatch.hpp"
#include "base/strings.hpp"
#include "common_flags.hpp"
#include "io/tracks/track_reader.hpp"
#include "io/write/track_report.hpp"
#include "job/loading.hpp"
#include "job/question.hpp"
#include "job/values.hpp"
#include "track_drawings.hpp"

namespace lowroad::cli {
namespace {

std::int32_t parse_lane(const std::string& text) {
  return job::parse_int(text, 1, LaneRules::max_lanes);
}

std::int32_t parse_start(const std::string& text) {
  if (same_word(text, "any")) return LaneRules::any_lane;
  try {
    return parse_lane(text);
  } catch (const Failure&) {
    throw Failure("expected a lane, counted from 1, or any");
  }
}

class LanesCommand {
 public:
  Exit run(Flags& flags) {
    flags.argument("TRACKS", "The tracks (default: standard input)", path_, false);
    output_.declare(flags, {"text", "json"});
    flags.toggle("--route", "List the jumps", route_);
    flags.toggle("--show", "Draw each track in the terminal", show_);
    flags.path("--image", "FILE.png", "Draw the tracks as a picture", image_path_);
    flags.toggle("--track-per-line", "Each line is a track, with no length before it", per_line_);
    flags.toggle("--grid", "TRACKS is a grid of costs, with a row for each lane", grid_);
    declare_rules(flags);
    flags.options("Reading the grid", job::reading_options(), request_);
    run_.declare(flags);
    flags.parse(
        "  echo 0 1 2 3 0 | lowroad lanes --route --show\n"
        "  lowroad lanes level.txt --lanes 5 --adjacent\n"
        "  lowroad lanes road.csv --grid --switch-cost 2.5 --start any --image road.png");

    if (grid_ && per_line_) throw Failure("--track-per-line does not go with --grid");
    if (!grid_ && request_.says_how_to_read()) {
      throw Failure("--wall, --costs and the other flags for reading a grid need --grid");
    }
    if (image_path_ == "-" && output_.path() == "-") {
      throw Failure("--image - needs -o, since both cannot be standard output");
    }
    if (!grid_) rules_.lanes = rules_.lanes.value_or(3);
    stats_ = Track(rules_).stats();  // Bad rules are refused here, before any reading.
    Outputs outputs({path_, request_.table_path});
    Output& output = outputs.open(output_.path());
    drawings_.emplace(outputs, show_, image_path_, output.is_standard_output() && is_json());
    if (grid_) {
      solve_grid(outputs, output);
    } else {
      solve_manholes(output);
    }
    report_->finish();
    drawings_->finish(tracks_);
    outputs.commit();
    run_.print_stats(stats_, read_seconds_, solve_seconds_);
    return blocked_ ? Exit::no : Exit::done;
  }

 private:
  void declare_rules(Flags& flags) {
    flags.group("Rules");
    flags.value("--lanes", "K", "The number of lanes (default: 3, or the grid's rows)",
                [this](const std::string& text) { rules_.lanes = parse_lane(text); });
    flags.value("--start", "LANE", "The first lane, or any (default: the middle one)",
                [this](const std::string& text) { rules_.start = parse_start(text); });
    flags.value("--switch-cost", "C", "The price of a jump (default: 1)",
                [this](const std::string& text) { rules_.switch_cost = job::parse_amount(text); });
    flags.toggle("--adjacent", "Jump only to a neighbouring open lane", rules_.adjacent);
  }

  [[nodiscard]] bool is_json() const { return output_.format() == "json"; }
  [[nodiscard]] bool needs_route() const { return route_ || drawings_->wanted(); }
  [[nodiscard]] Track new_track() const {
    return Track(rules_, needs_route() ? Track::Keep::route : Track::Keep::total);
  }

  void solve_grid(Outputs& outputs, Output& output) {
    const job::Map grid = job::load_map(path_, request_);
    outputs.protect(grid.file.companions);
    read_seconds_ = grid.read_seconds;
    solve_seconds_ = grid.conversion_seconds;
    rules_.lanes = rules_.lanes.value_or(grid.costs.view.rows());
    rules_.walls = grid.costs.walls;
    report_.emplace(output, is_json(), route_, rules_);
    watch_.lap();
    try {
      Track track = new_track();
      track.add(grid.costs.view);
      LaneRoute route = answer(track);
      if (drawings_->wanted()) drawings_->add(scene_of(grid.costs, std::move(route)));
    } catch (const Error& error) {
      throw Failure(grid.name, job::with_remedy(error, program, true));
    }
  }

  void solve_manholes(Output& output) {
    watch_.lap();
    Input input(path_);
    TrackReader reader(input, *rules_.lanes, per_line_, request_.caller());
    report_.emplace(output, is_json(), route_, rules_);
    try {
      while (reader.next_track()) solve_next(reader);
    } catch (const Error& error) {
      throw Failure(input.name() + ": track " + std::to_string(tracks_ + 1), error.what());
    }
  }

  void solve_next(TrackReader& reader) {
    Track track = new_track();
    std::vector<std::int32_t> manholes;
    for (auto points = reader.next_points(); !points.empty(); points = reader.next_points()) {
      if (drawings_->wanted()) manholes.insert(manholes.end(), points.begin(), points.end());
      read_seconds_ += watch_.lap();
      track.add(points);
      solve_seconds_ += watch_.lap();
    }
    LaneRoute route = answer(track);
    if (!drawings_->wanted()) return;
    drawings_->add(scene_of(std::move(manholes), *rules_.lanes, std::move(route)));
    watch_.lap();
  }

  /// Finishes a track and reports it.
  LaneRoute answer(const Track& track) {
    LaneRoute route = needs_route() ? track.route() : LaneRoute{track.total(), track.blocked_at()};
    solve_seconds_ += watch_.lap();
    stats_ = track.stats();
    blocked_ = blocked_ || !route;
    ++tracks_;
    report_->add(route, track.points());
    return route;
  }

  std::string path_ = "-";
  OutputFlags output_;

  job::Request request_{program};
  RunFlags run_;
  LaneRules rules_;
  std::string image_path_;
  bool route_ = false;
  bool show_ = false;
  bool per_line_ = false;
  bool grid_ = false;

  std::optional<TrackReport> report_;
  std::optional<TrackDrawings> drawings_;
  std::size_t tracks_ = 0;
  bool blocked_ = false;
  Stats stats_;
  Stopwatch watch_;
  double read_seconds_ = 0;
  double solve_seconds_ = 0;
};

}  // namespace

Exit lanes_command(Flags& flags) { return LanesCommand().run(flags); }

}  // namespace lowroad::cli
