// Traces a route back through the marks that the kernel left at each point.

#include <algorithm>
#include <cstdlib>

#include "tracks/trellis.hpp"

namespace lowroad {
namespace {

/// One point's marks, by lane.
class PointMarks {
 public:
  PointMarks(const Stripes& stripes, const LaneMarks* marks) : stripes_(stripes), marks_(marks) {}

  [[nodiscard]] bool jumped(std::size_t lane) const { return bit(&LaneMarks::jumped, lane); }
  [[nodiscard]] bool source(std::size_t lane) const { return bit(&LaneMarks::source, lane); }

  /// The cheapest lane that is nearest to `lane`, which is not one itself.
  [[nodiscard]] std::size_t cheapest_near(std::size_t lane) const {
    for (std::size_t distance = 1;; ++distance) {
      if (distance <= lane && source(lane - distance)) return lane - distance;
      if (lane + distance < stripes_.lanes && source(lane + distance)) return lane + distance;
    }
  }

 private:
  [[nodiscard]] bool bit(std::uint8_t LaneMarks::*field, std::size_t lane) const {
    return (marks_[lane % stripes_.vectors].*field >> (lane / stripes_.vectors) & 1U) != 0;
  }

  Stripes stripes_;
  const LaneMarks* marks_;
};

std::int32_t number_of(std::size_t lane) { return static_cast<std::int32_t>(lane) + 1; }

}  // namespace

/// The cheapest lane to finish in that is nearest to the start.
std::size_t Trellis::last_lane() const {
  const std::int32_t near =
      rules_.start == LaneRules::any_lane ? (*rules_.lanes + 1) / 2 : *rules_.start;
  const auto rank = [&](std::size_t lane) {
    return std::pair(now_.arrived[stripes_.place_of(lane)], std::abs(number_of(lane) - near));
  };
  std::size_t last = 0;
  for (std::size_t lane = 1; lane < stripes_.lanes; ++lane) {
    if (rank(lane) < rank(last)) last = lane;
  }
  return last;
}

LaneRoute Trellis::route() const {
  LaneRoute route;
  std::size_t lane = last_lane();
  for (std::int64_t point = now_.points - 2; point >= 0; --point) {
    const PointMarks marks(stripes_, &marks_[static_cast<std::size_t>(point) * stripes_.vectors]);
    if (!marks.jumped(lane)) continue;
    // A run of adjacent jumps keeps its direction, whatever ties it meets.
    const bool from_above = marks.source(lane);
    do {
      const std::size_t beside = from_above ? lane + 1 : lane - 1;
      const std::size_t from = rules_.adjacent ? beside : marks.cheapest_near(lane);
      route.jumps.push_back({point, number_of(from), number_of(lane)});
      lane = from;
    } while (marks.jumped(lane));
  }
  std::reverse(route.jumps.begin(), route.jumps.end());
  route.start = number_of(lane);
  return route;
}

}  // namespace lowroad
