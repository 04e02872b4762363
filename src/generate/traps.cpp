// Each trap begins and ends with exactly one cheapest lane. A wrong program comes out of its trap
// with another total in that lane and no better way in any other, so later points cannot cancel
// the error.

#include "generate/traps.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace lowroad::generate {
namespace {

class Traps {
 public:
  Traps(std::int32_t lanes, Random& random) : lanes_(lanes), random_(random) {}

  /// Trap number `trap` alone.
  std::vector<std::int32_t> one(std::int64_t trap) && {
    if (trap == 0) first_lane();
    if (trap == 1) lure_and_jump_over();
    if (trap == 2) lure_to(other_edge_);
    return std::move(points_);
  }

  /// A greedy jump from the middle is the same each time, so it fails one of the two lures.
  std::vector<std::int32_t> all() && {
    if (random_.up_to(1) == 1) std::swap(edge_, other_edge_);
    first_lane();
    lure_and_jump_over();
    if (is_wide()) points_.push_back(0);
    force_to(middle_);
    lure_to(other_edge_);
    return std::move(points_);
  }

 private:
  /// On three lanes, two manholes in a row leave one way through. More lanes need more manholes.
  [[nodiscard]] bool is_wide() const { return lanes_ > 3; }

  void block_all_but(std::initializer_list<std::int32_t> spared) {
    const std::size_t first = points_.size();
    for (std::int32_t lane = 1; lane <= lanes_; ++lane) {
      if (std::ranges::find(spared, lane) != spared.end()) continue;
      const std::size_t place =
          first + random_.up_to(static_cast<std::uint32_t>(points_.size() - first));
      points_.push_back(lane);
      std::swap(points_[place], points_.back());
    }
  }

  /// From the middle this takes two jumps, out and back, and from any other lane one.
  void first_lane() {
    points_.insert(points_.end(), {middle_, 0});
    for (int round = 0; round < (is_wide() ? 3 : 1); ++round) block_all_but({middle_});
  }

  /// Ends the cheapest lane, so that the one jump that will do is to `lane`.
  void force_to(std::int32_t lane) {
    const std::int32_t just_blocked = points_.back();
    points_.push_back(cheapest_);
    block_all_but({cheapest_, just_blocked, lane});
    if (is_wide()) block_all_but({lane});
    cheapest_ = lane;
  }

  /// The same from a clear point, where every lane looks as good.
  void lure_to(std::int32_t lane) {
    points_.push_back(0);
    force_to(lane);
  }

  /// The far edge opens only when there is a manhole on the way to it.
  void lure_and_jump_over() {
    lure_to(edge_);
    if (is_wide()) points_.push_back(other_edge_);
    points_.push_back(middle_);
    force_to(other_edge_);
  }

  std::int32_t lanes_;
  Random& random_;
  std::int32_t middle_ = (lanes_ + 1) / 2;
  std::int32_t edge_ = 1;
  std::int32_t other_edge_ = lanes_;
  std::int32_t cheapest_ = middle_;
  std::vector<std::int32_t> points_{0};
};

}  // namespace

TrapLengths trap_lengths(std::int32_t lanes) {
  Random random(0);
  TrapLengths lengths{0, std::ssize(Traps(lanes, random).all())};
  for (std::int64_t trap = 0; trap < trap_count; ++trap) {
    lengths.for_any =
        std::max<std::int64_t>(lengths.for_any, std::ssize(Traps(lanes, random).one(trap)));
  }
  return lengths;
}

std::vector<std::int32_t> tricky_opening(std::int64_t track, std::int64_t length,
                                         std::int32_t lanes, Random& random) {
  std::vector<std::int32_t> traps = Traps(lanes, random).all();
  if (std::ssize(traps) > length) traps = Traps(lanes, random).one(track % trap_count);
  // Repeating a point changes no total, but makes tracks differ, and defeats a short look ahead.
  std::int64_t spare = (length - std::ssize(traps)) / 2;
  std::vector<std::int32_t> opening;
  for (const std::int32_t lane : traps) {
    opening.push_back(lane);
    for (; spare > 0 && random.up_to(3) == 0; --spare) opening.push_back(lane);
  }
  return opening;
}

}  // namespace lowroad::generate
