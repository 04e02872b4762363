#include "analysis/prepared_map.hpp"

#include <new>

namespace lowroad {
namespace {

// Landmarks cannot make a search much quicker than this, so only the rest counts toward them.
constexpr double unavoidable_effort = 20'000;

}  // namespace

PreparedMap::PreparedMap(Graph graph, double limit) : graph_(std::move(graph)), limit_(limit) {
  idle_.push_back(borrow());
  idle_.back()->warm_up();
}

std::unique_ptr<Search> PreparedMap::borrow() {
  if (const std::scoped_lock lock(mutex_); !idle_.empty()) {
    std::unique_ptr<Search> search = std::move(idle_.back());
    idle_.pop_back();
    return search;
  }
  return std::make_unique<Search>(graph_, true);
}

void PreparedMap::give_back(std::unique_ptr<Search> search) {
  const std::scoped_lock lock(mutex_);
  idle_.push_back(std::move(search));
}

void PreparedMap::count(Cell start, double effort) {
  if (landmarks() != nullptr) return;
  const std::scoped_lock lock(mutex_);
  effort_ += std::max(0.0, effort - unavoidable_effort);
  if (effort > anchor_effort_) {
    anchor_ = start;
    anchor_effort_ = effort;
  }
}

void PreparedMap::prepare_if_it_pays(double outlook, Run& run) {
  std::unique_lock lock(mutex_);
  if (preparing_ || anchor_effort_ < 0) return;
  const bool pays = effort_ > 0 && effort_ * outlook > Landmarks::effort_for(graph_);
  if (!run.tuning().landmarks.value_or(pays) || !Landmarks::suit(graph_)) return;
  preparing_ = true;
  const Cell anchor = anchor_;
  lock.unlock();  // Other threads go on without them meanwhile.
  try {
    const Graph plain = graph_.with_free_turns();
    landmarks_ = std::make_unique<Landmarks>(graph_, anchor, run.kernel(), [&](Cell cell) {
      run.tick(0);
      Task task{{Source{cell, 0}}};
      Search search(plain, false);
      return Landmarks::Field{search.fill_field(task, run), search.ended_on_tiles()};
    });
    ready_landmarks_ = landmarks_.get();
  } catch (const std::bad_alloc&) {
    // They only save time, so go on without them for good.
  } catch (...) {
    lock.lock();
    preparing_ = false;
    throw;
  }
}

}  // namespace lowroad
