#include "tracks/cheapest_lanes.hpp"

#include <algorithm>
#include <cstdlib>

namespace lowroad {

CheapestLanes::CheapestLanes(std::int32_t lanes, std::int32_t start, Track::Keep keep,
                             Kernel kernel)
    : lanes_(lanes),
      keep_(keep),
      kernel_(kernel),
      is_cheapest_(static_cast<std::size_t>(lanes) + 1, start == LaneRules::any_lane ? 1 : 0),
      cheapest_count_(start == LaneRules::any_lane ? lanes : 1) {
  is_cheapest_[0] = 0;
  if (start != LaneRules::any_lane) is_cheapest_[start] = 1;
}

void CheapestLanes::add(std::span<const std::int32_t> manholes, std::int64_t first) {
  // A short track would not repay building the table.
  if (lanes_ != 3 || keep_ == Track::Keep::route || manholes.size() < 64) {
    add_singly(manholes, first);
    return;
  }
  // Three lanes can be blocked only at point 0, which this head covers.
  const std::size_t head = (manholes.size() - 1) % 4 + 1;
  add_singly(manholes.first(head), first);
  if (!blocked_at_) add_by_fours(manholes.subspan(head - 1));
}

void CheapestLanes::add_singly(std::span<const std::int32_t> manholes, std::int64_t first) {
  // Local copies, since a store through a byte pointer would force members to be read again.
  std::uint8_t* const is_cheapest = is_cheapest_.data();
  std::int32_t count = cheapest_count_;
  std::int32_t previous = last_manhole_;
  if (blocked_at_) return;
  for (const std::int32_t manhole : manholes) {
    count -= is_cheapest[manhole];
    is_cheapest[manhole] = 0;
    if (count == 0) {
      refill(first, previous, manhole);
      if (blocked_at_) return;
      count = cheapest_count_;
    }
    previous = manhole;
    ++first;
  }
  cheapest_count_ = count;
  last_manhole_ = previous;
}

void CheapestLanes::refill(std::int64_t point, std::int32_t previous, std::int32_t manhole) {
  std::fill(is_cheapest_.begin() + 1, is_cheapest_.end(), 1);
  is_cheapest_[previous] = 0;
  is_cheapest_[manhole] = 0;
  cheapest_count_ = lanes_ - (previous == 0 ? 1 : 2);
  if (point == 0 || cheapest_count_ == 0) {
    blocked_at_ = point;
    return;
  }
  ++jumps_;
  if (keep_ == Track::Keep::total) return;
  // The lane that lasted longest is the one to have been in since the last jump.
  if (!route_.empty()) route_.back().to = manhole;
  route_.push_back({point - 1, manhole, 0});
}

void CheapestLanes::add_by_fours(std::span<const std::int32_t> manholes) {
  const unsigned cheapest = is_cheapest_[1] + 2U * is_cheapest_[2] + 4U * is_cheapest_[3];
  const ThreeLanes after = advance_by_fours(kernel_, {cheapest, jumps_}, manholes);
  for (unsigned lane = 1; lane <= 3; ++lane) is_cheapest_[lane] = after.cheapest >> (lane - 1) & 1U;
  cheapest_count_ = is_cheapest_[1] + is_cheapest_[2] + is_cheapest_[3];
  last_manhole_ = manholes.back();
  jumps_ = after.jumps;
}

LaneRoute CheapestLanes::route() const {
  const std::int32_t near = route_.empty() ? (lanes_ + 1) / 2 : route_.back().from;
  std::int32_t last = 0;
  for (std::int32_t lane = 1; lane <= lanes_; ++lane) {
    if (is_cheapest_[lane] == 0) continue;
    if (last == 0 || std::abs(lane - near) < std::abs(last - near)) last = lane;
  }
  LaneRoute route{.start = route_.empty() ? last : route_.front().from, .jumps = route_};
  if (!route.jumps.empty()) route.jumps.back().to = last;
  return route;
}

}  // namespace lowroad
