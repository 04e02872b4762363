#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/costs.hpp"
#include "io/output.hpp"
#include "render/track.hpp"

namespace lowroad::cli {

TrackScene scene_of(std::vector<std::int32_t> manholes, std::int32_t lanes, LaneRoute route);
TrackScene scene_of(const Costs& costs, LaneRoute route);

/// `--show` and `--image` for `lowroad lanes`.
class LanesDrawings {
 public:
  /// `image_path` is empty for no picture. If standard output holds data that a drawing would
  /// spoil, the drawing goes to standard error.
  LanesDrawings(Outputs& outputs, bool show, const std::string& image_path,
                bool standard_output_taken);

  /// Whether the next track would be drawn.
  [[nodiscard]] bool wanted() const { return show_ || image_has_room(); }

  void add(TrackScene scene);
  /// Writes the picture, and says so if it leaves out some of the `tracks`.
  void finish(std::size_t tracks);

 private:
  [[nodiscard]] bool image_has_room() const;

  bool show_;
  Output* text_ = nullptr;
  Output* image_ = nullptr;
  std::vector<TrackScene> scenes_;
  std::int64_t cells_ = 0;
};

}  // namespace lowroad::cli
