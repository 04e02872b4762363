#pragma once

// The cheapest way along a track of lanes. Lanes count from 1 and points from 0. The player moves
// forward within a lane, may jump at any point to a lane that is open at that point, and finishes
// in any lane.

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "lowroad/grid.hpp"
#include "lowroad/options.hpp"
#include "lowroad/rules.hpp"

namespace lowroad {

/// What the player may do and what it pays. The defaults are the three-lane puzzle's rules.
struct LaneRules {
  /// The most lanes that a track may have.
  static constexpr std::int32_t max_lanes = 1'000'000;
  /// A `start` that leaves the first lane to the player.
  static constexpr std::int32_t any_lane = -1;

  /// How many lanes there are. If unset, 3 for manholes and the number of rows for a grid.
  std::optional<std::int32_t> lanes = std::nullopt;
  /// The lane at point 0, or `any_lane`. If unset, (lanes + 1) / 2, rounded down.
  std::optional<std::int32_t> start = std::nullopt;
  /// The price of one jump: finite, 0 or more.
  double switch_cost = 1;
  /// Whether a jump may only go to a neighbouring lane. Several may follow at one point.
  bool adjacent = false;
  /// A grid's stored values that are walls, besides infinity and NaN.
  std::vector<ValueRange> walls = {};
};

/// One change of lane.
struct Jump {
  std::int64_t point = 0;
  std::int32_t from = 0;
  std::int32_t to = 0;

  friend constexpr bool operator==(Jump, Jump) = default;
};

/// A cheapest way along a track. If it is blocked, `total` is infinite and there are no jumps.
struct LaneRoute {
  double total = std::numeric_limits<double>::infinity();
  /// The first point that cannot be reached, if there is one.
  std::optional<std::int64_t> blocked_at = std::nullopt;
  /// The lane in which the route begins; 0 if the track is blocked.
  std::int32_t start = 0;
  /// The lane changes, in order.
  std::vector<Jump> jumps = {};

  /// Whether the last point can be reached.
  explicit operator bool() const { return !blocked_at; }
};

/// A route with the fewest jumps, where each point lists the lane that has a manhole there, or 0.
/// Its total is that number times the switch cost. Throws as `Track` does.
LaneRoute lanes(std::span<const std::int32_t> manholes, const LaneRules& rules = {});

/// The cheapest route over `costs`, whose rows are lanes and whose columns are points. A forward
/// move pays the cell that it enters and a jump pays only the switch cost. Totals are summed in
/// doubles from the start, and are the same with every kernel. Throws as `Track` does.
LaneRoute lanes(const GridView& costs, const LaneRules& rules = {});

/// A track that is solved as it arrives, in pieces of any length. A point takes time in proportion
/// to the lanes at worst. A copy goes on from the same place, so a piece can be tried and dropped.
class Track {
 public:
  /// `total` needs memory for the lanes alone. `route` needs more for every point.
  enum class Keep : bool { total, route };

  /// Throws `Error` for rules that mean nothing.
  explicit Track(const LaneRules& rules = {}, Keep keep = Keep::total);
  Track(const Track& other);
  Track& operator=(const Track& other);
  /// A track that was moved from may only be assigned to or destroyed.
  Track(Track&& other) noexcept;
  Track& operator=(Track&& other) noexcept;
  ~Track();

  /// Appends points; nothing that is passed in is read after the call. A track's pieces are all
  /// manholes or all grids with a row for each lane. Throws `Error`, and appends nothing, for a
  /// piece of another kind, a lane that does not exist, or a negative cost that is not a wall.
  void add(std::span<const std::int32_t> manholes);
  void add(const GridView& costs);

  /// How many points have been added.
  [[nodiscard]] std::int64_t points() const;
  /// The first point that cannot be reached, if there is one.
  [[nodiscard]] std::optional<std::int64_t> blocked_at() const;
  /// The cheapest total to the last point so far: 0 with no points, and infinite once blocked.
  /// Throws `Error` for a whole total of 2^53 or more, or a real one past the largest double.
  [[nodiscard]] double total() const;
  /// The route to the last point so far, which later pieces may change from its start. Throws as
  /// `total` does, and without `Keep::route` or any points.
  [[nodiscard]] LaneRoute route() const;
  /// How the points so far were solved.
  [[nodiscard]] Stats stats() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lowroad
