#pragma once

#include <algorithm>
#include <vector>

#include "graph/walls.hpp"
#include "search/queue/arrival.hpp"

namespace lowroad {

/// A front that stays small by forgetting its highest keys, for a scout that follows a cheap road
/// among dear cells. The search is exact below the lowest key forgotten, and ends there. On open
/// ground that is almost at once.
class ThinFront {
 public:
  /// For its first `grace` pops it has more room, to get clear of open ground around the start.
  ThinFront(const std::vector<KeyedArrival>& opening, std::size_t grace) : grace_(grace) {
    for (const auto& [key, arrival] : opening) push(key, arrival);
  }

  /// Whether every key up to `last_key` has been handed out, once `pop` has returned false.
  [[nodiscard]] bool is_exact_to(double last_key) const {
    return ceiling_ == infinity || last_key < ceiling_;
  }

  void push(double key, const Arrival& arrival) {
    if (key >= ceiling_) return;
    // Equal keys leave in the order that they came, which keeps the front across a free road short.
    std::size_t place = waiting_.size();
    waiting_.emplace_back();
    for (; place > 0 && waiting_[place - 1].key <= key; --place) {
      waiting_[place] = waiting_[place - 1];
    }
    waiting_[place] = {key, arrival};
    // Giving up loses all the work so far, so a front that has come far gets more room.
    const std::size_t extra_room = grace_ - std::min(grace_, pops_) + pops_ / 256;
    if (waiting_.size() > room + std::min(extra_room, most_extra_room)) forget_dearest();
  }

  bool pop(double last_key, Arrival& arrival) {
    // A front that never fills lies between walls, where the other fronts are faster.
    if (ceiling_ == infinity && pops_ == grace_ + patience) {
      ceiling_ = 0;
      return false;
    }
    if (waiting_.empty() || waiting_.back().key > last_key) return false;
    arrival = waiting_.back().arrival;
    waiting_.pop_back();
    ++pops_;
    return true;
  }

 private:
  static constexpr std::size_t room = 32;
  static constexpr std::size_t most_extra_room = 256;
  static constexpr std::size_t patience = 255;

  [[gnu::noinline]] void forget_dearest() {
    ceiling_ = waiting_.front().key;
    std::erase_if(waiting_, [this](const KeyedArrival& entry) { return entry.key >= ceiling_; });
  }

  std::vector<KeyedArrival> waiting_;  // In falling order of key.
  double ceiling_ = infinity;
  std::size_t grace_;
  std::size_t pops_ = 0;
};

}  // namespace lowroad
