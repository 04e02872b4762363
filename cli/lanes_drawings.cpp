#include "lanes_drawings.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "command.hpp"
#include "core/walls.hpp"
#include "io/each_value.hpp"
#include "io/failure.hpp"
#include "io/png_writer.hpp"

namespace lowroad::cli {
namespace {

// Past these, one more track would make them all too small to read.
constexpr std::size_t most_tracks = 40;
constexpr std::int64_t most_cells = 150'000;

}  // namespace

TrackScene scene_of(std::vector<std::int32_t> manholes, std::int32_t lanes, LaneRoute route) {
  const std::int64_t points = std::ssize(manholes);
  auto cost = [holes = std::move(manholes)](std::int32_t lane, std::int64_t point) {
    return holes[static_cast<std::size_t>(point)] == lane ? infinity : 0;
  };
  return {lanes, points, std::move(cost), 0, std::move(route)};
}

TrackScene scene_of(const Costs& costs, LaneRoute route) {
  const Walls walls(costs.view.type(), costs.walls);
  double dearest = 0;
  each_value(costs.view, [&](Cell /*cell*/, auto value) {
    const double cost = walls.cost_of(static_cast<double>(value));
    if (cost < infinity) dearest = std::max(dearest, cost);
  });
  const auto cost = [costs, walls](std::int32_t lane, std::int64_t point) {
    return walls.cost_of(costs.view.at({lane - 1, static_cast<std::int32_t>(point)}));
  };
  return {costs.view.rows(), costs.view.cols(), cost, dearest, std::move(route)};
}

LanesDrawings::LanesDrawings(Outputs& outputs, bool show, const std::string& image_path,
                             bool standard_output_taken)
    : show_(show) {
  if (show && !standard_output_taken && image_path != "-") text_ = &outputs.open("-");
  if (!image_path.empty()) image_ = &outputs.open(image_path);
}

bool LanesDrawings::image_has_room() const {
  return image_ != nullptr && scenes_.size() < most_tracks && cells_ < most_cells;
}

void LanesDrawings::add(TrackScene scene) {
  if (text_ != nullptr) {
    text_->write(draw_track(scene, terminal_at(STDOUT_FILENO)));
  } else if (show_) {
    std::fputs(draw_track(scene, terminal_at(STDERR_FILENO)).c_str(), stderr);
  }
  if (!image_has_room()) return;
  cells_ += scene.lanes * scene.points;
  scenes_.push_back(std::move(scene));
}

void LanesDrawings::finish(std::size_t tracks) {
  if (image_ == nullptr) return;
  write_png(*image_, track_image(scenes_));
  if (scenes_.size() == tracks) return;
  report("note: " + image_->name() + " has room for only the first " +
         std::to_string(scenes_.size()) + " of the " + counted(tracks, "track"));
}

}  // namespace lowroad::cli
