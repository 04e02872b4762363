#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "analysis/live/cost_drift.hpp"

namespace lowroad {

/// Holds landmarks or a hierarchy, and knows whether they still serve. More expensive ground leaves
/// their totals as lower bounds, so they do whenever no cell is cheaper than it was for them. Its
/// owner guards it with a lock.
template <typename Index>
class IndexCache {
 public:
  /// Null unless one serves.
  [[nodiscard]] std::shared_ptr<const Index> usable() const {
    return drift_.is_harmless() ? index_ : nullptr;
  }
  /// Whether it is of the map as it is.
  [[nodiscard]] bool is_current() const { return index_ && drift_.is_none(); }
  [[nodiscard]] bool is_being_made() const { return coming_.has_value(); }

  void drop() { index_.reset(); }

  /// Stores what `make()` gives, unless that is null, and returns it. The owner's `lock` is held
  /// before and after, but not meanwhile, so other threads may query and change the map.
  template <typename Lock, typename Make>
  std::shared_ptr<const Index> renew(Lock& lock, const Make& make) {
    coming_.emplace();
    if (!drift_.is_harmless()) index_.reset();
    std::shared_ptr<const Index> made;
    lock.unlock();
    try {
      made = make();
    } catch (...) {
      lock.lock();
      coming_.reset();
      throw;
    }
    lock.lock();
    CostDrift since = std::exchange(coming_, std::nullopt).value();
    if (made) {
      index_ = made;
      drift_ = std::move(since);
    }
    return made;
  }

  /// `graph` has the changes.
  void note(const Graph& graph, std::span<const Change> changes) {
    if (index_) drift_.note(graph, changes);
    if (drift_.is_lost()) index_.reset();
    if (coming_) coming_->note(graph, changes);
  }

 private:
  std::shared_ptr<const Index> index_;
  CostDrift drift_;
  std::optional<CostDrift> coming_;
};

}  // namespace lowroad
