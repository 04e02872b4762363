#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "kernels/kernel.hpp"
#include "lowroad/lanes.hpp"

namespace lowroad {

/// The fewest jumps past manholes, when a jump may go to any lane.
///
/// Every open lane is then at most one jump behind the best, so the state is only the set of lanes
/// that are now cheapest. Each manhole strikes its lane out. When none is left, the player has to
/// have jumped at the point before, and the set refills. A refill takes as many steps as the
/// strikes that led to it, so a point takes constant time on average, however many lanes there are.
class CheapestLanes {
 public:
  /// `start` is a lane or `LaneRules::any_lane`.
  CheapestLanes(std::int32_t lanes, std::int32_t start, Track::Keep keep, Kernel kernel);

  /// `manholes` are valid, and the first is at point `first`.
  void add(std::span<const std::int32_t> manholes, std::int64_t first);

  [[nodiscard]] std::optional<std::int64_t> blocked_at() const { return blocked_at_; }
  [[nodiscard]] std::int64_t jumps() const { return jumps_; }
  /// The start and the jumps, each as late as it can be. Needs an open track and `Keep::route`.
  [[nodiscard]] LaneRoute route() const;

 private:
  void add_singly(std::span<const std::int32_t> manholes, std::int64_t first);
  void add_by_fours(std::span<const std::int32_t> manholes);
  void refill(std::int64_t point, std::int32_t previous, std::int32_t manhole);

  std::int32_t lanes_;
  Track::Keep keep_;
  Kernel kernel_;
  std::vector<std::uint8_t> is_cheapest_;  // By lane; "lane" 0 never is.
  std::int32_t cheapest_count_;
  std::int32_t last_manhole_ = 0;
  std::int64_t jumps_ = 0;
  std::optional<std::int64_t> blocked_at_;
  std::vector<Jump> route_;  // The last jump's landing is not known yet.
};

/// All that matters about a three-lane track so far.
struct ThreeLanes {
  unsigned cheapest;  ///< Bit `lane - 1` for each lane that takes the fewest jumps; never 0.
  std::int64_t jumps;
};

/// The state after `manholes`, which are from 0 to 3: the last point's, and then groups of four.
ThreeLanes advance_by_fours(Kernel kernel, ThreeLanes state,
                            std::span<const std::int32_t> manholes);

}  // namespace lowroad
