#include "search/blocks/block_work.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <mutex>

#include "platform/threads.hpp"

namespace lowroad {
namespace {

// A revisit reads its whole block, and a small block is mostly rim.
constexpr int largest_block = 512;
constexpr int smallest_shared_block = 128;
constexpr int smallest_block = 32;

double bytes_a_cell(const Graph& graph) {
  // The totals, the tiles' edges, any labels and their arcs, and room for the queue's front.
  constexpr double bytes_a_state = 32;
  return bytes_a_state * graph.steps.planes() + (graph.relief() != nullptr ? 24 : 8);
}

int block_side_for(const Graph& graph, int threads) {
  const double room = static_cast<double>(backing()->room()) / threads;
  return static_cast<int>(
      std::clamp<double>(std::sqrt(room / bytes_a_cell(graph)), smallest_block, largest_block));
}

int threads_for_blocks(const Graph& graph, const Run& run) {
  int threads = run.threads(graph.state_count());
  if (!run.tuning().block_sides.empty()) return threads;
  while (threads > 1 && block_side_for(graph, threads) < smallest_shared_block) --threads;
  return threads;
}

Cutting cutting_for(const Graph& graph, int threads, const Run& run) {
  if (const auto sides = run.tuning().block_sides; !sides.empty())
    return {graph, sides, sides.last((sides.size() + 1) / 2)};
  static const int forced = std::getenv("SIDE") ? std::atoi(std::getenv("SIDE")) : 0;
  const int side = forced ? forced : block_side_for(graph, threads);
  // A thin grid's blocks are as much longer as they are thinner.
  const auto beside = [&](int other) { return side * side / std::min(side, other); };
  return {graph, std::array{beside(graph.grid.cols())}, std::array{beside(graph.grid.rows())}};
}

class BlockCrew {
 public:
  BlockCrew(const Graph& graph, const Cutting& cutting, Schedule& schedule, const BlockWork& work,
            Run& run)
      : graph_(graph), cutting_(cutting), schedule_(schedule), work_(work), run_(run) {}

  void work(int thread, const std::atomic<bool>& stop) {
    const KeptInMemory kept;
    const Options silent;
    PartCopier copier;
    Pages<double> totals;
    std::unique_lock lock(mutex_);
    while (!stop) {
      if (thread == 0) run_.tick(schedule_.share_done());
      const std::optional<std::size_t> block = schedule_.take(last_key_);
      if (!block) {
        if (schedule_.blocks_out() == 0) return;
        // A thread that fails wakes nobody.
        handed_in_.wait_for(lock, std::chrono::milliseconds(20));
        continue;
      }
      std::vector<double> rim = schedule_.rim_of(*block);
      const bool is_first = !schedule_.was_visited(*block);
      Run alone = run_.alone(silent);
      lock.unlock();
      const BlockShape shape = cutting_.shape(*block);
      const Graph part = copier.copy(graph_, shape.window);
      if (totals.size() < part.state_count()) {
        totals = {};
        totals = Pages<double>(part.state_count());
      }
      const BlockVisit visit{
          *block, shape, is_first, part, totals.span().first(part.state_count()), rim, alone};
      work_.visit(visit);
      lock.lock();
      run_.note_all_of(alone);
      if (work_.then) last_key_ = work_.then(visit);
      schedule_.hand_in(*block, rim, work_.matters);
      handed_in_.notify_all();
    }
  }

 private:
  const Graph& graph_;
  const Cutting& cutting_;
  Schedule& schedule_;
  const BlockWork& work_;
  Run& run_;
  double last_key_ = infinity;
  std::mutex mutex_;
  std::condition_variable handed_in_;
};

}  // namespace

bool works_in_blocks(const Run& run) {
  return run.tuning().method != Method::reference &&
         (has_spilled() || !run.tuning().block_sides.empty());
}

BlockPlan::BlockPlan(const Graph& graph, const Run& run)
    : threads(threads_for_blocks(graph, run)), cutting(cutting_for(graph, threads, run)) {}

void work_through(const Graph& graph, const BlockPlan& plan, Schedule& schedule,
                  const BlockWork& work, Run& run) {
  BlockCrew crew(graph, plan.cutting, schedule, work, run);
  std::atomic<bool> stop = false;
  run_on_threads(
      static_cast<int>(std::min<std::size_t>(plan.threads, plan.cutting.count())), stop,
      [&](int count) { run.note_threads(count); }, [&](int thread) { crew.work(thread, stop); });
}

std::vector<std::vector<std::size_t>> sources_by_block(const Cutting& cutting,
                                                       std::span<const Source> sources) {
  std::vector<std::vector<std::size_t>> owned(cutting.count());
  for (std::size_t at = 0; at < sources.size(); ++at)
    owned[cutting.owner(sources[at].cell)].push_back(at);
  return owned;
}

std::vector<Source> sources_in(const BlockShape& shape, std::span<const Source> sources,
                               std::span<const std::size_t> places) {
  std::vector<Source> own;
  own.reserve(places.size());
  for (const std::size_t at : places)
    own.push_back({sources[at].cell - shape.window.first, sources[at].total});
  return own;
}

}  // namespace lowroad
