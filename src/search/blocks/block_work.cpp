#include "search/blocks/block_work.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <tuple>

#include "platform/threads.hpp"

namespace lowroad {
namespace {

// A revisit reads its whole block, and a small block is mostly rim.
constexpr int largest_block = 1024;
constexpr int smallest_shared_block = 128;
// The bound's reserve covers this much. Any smaller, and the rims would be most of the work.
constexpr double least_block_bytes = 2e6;

// For a block's tiles' edges, its labels or the queue's front.
constexpr std::uint64_t searching_bytes_a_state = 8;

double bytes_a_cell(const Graph& graph) {
  constexpr double bytes_a_state = sizeof(double) + searching_bytes_a_state;
  return bytes_a_state * graph.steps.planes() + (graph.relief() != nullptr ? 24 : 8);
}

int block_side_for(const Graph& graph, int threads) {
  const double room = std::max(static_cast<double>(backing()->room()) / 2, least_block_bytes);
  return static_cast<int>(
      std::min<double>(std::sqrt(room / threads / bytes_a_cell(graph)), largest_block));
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
  // Each row takes a call to the system, so a block is wider than it is tall.
  const int side = block_side_for(graph, threads);
  const int rim = 2 * graph.steps.reach();
  const int widest = side * side / std::min(side / 2, graph.grid.rows() + rim);
  // Rows of an odd number of cache lines do not crowd each other out of the cache.
  const int width = std::min(widest / 16 * 16 - 8, graph.grid.cols() + rim);
  return {graph, std::array{side * side / width - rim}, std::array{width - rim}};
}

std::size_t blocks_to_hold(const Graph& graph, const Cutting& cutting, int threads,
                           const Run& run) {
  const auto fewest = static_cast<std::size_t>(threads);
  if (!run.tuning().block_sides.empty()) return fewest + 2;
  const Box window = cutting.shape(0).window;
  const int reach = graph.steps.reach();
  const std::size_t cells = std::size_t{1} * (window.rows() + reach) * (window.cols() + reach);
  std::size_t bytes = footprint_of(cells * sizeof(double) * graph.steps.planes()) +
                      footprint_of(cells * size_of(graph.grid.type()));
  if (const Relief* const relief = graph.relief()) {
    for (const auto& layer : {std::optional(relief->heights), relief->motor})
      bytes += layer ? footprint_of(cells * size_of(layer->type())) : 0;
  }
  // More than a few fronts' worth would seldom be come back to.
  const auto most = static_cast<std::size_t>(8 * std::sqrt(cutting.count())) + fewest;
  const std::uint64_t room = backing()->room();
  const std::uint64_t searching = searching_bytes_a_state * graph.steps.planes() * cells * fewest;
  return std::clamp<std::size_t>((room - std::min(room, searching)) / bytes, fewest, most);
}

class BlockCrew {
 public:
  BlockCrew(const Graph& graph, const BlockPlan& plan, Schedule& schedule, const BlockWork& work,
            Run& run)
      : graph_(graph),
        cutting_(plan.cutting),
        schedule_(schedule),
        work_(work),
        run_(run),
        seats_(plan.held) {}

  void work(int thread, const std::atomic<bool>& stop) {
    const KeptInMemory kept;
    std::unique_lock lock(mutex_);
    while (!stop) {
      if (thread == 0) run_.tick(schedule_.share_done());
      if (const std::optional<std::size_t> block = schedule_.take(last_key_)) {
        while (is_leaving(*block) && !stop) wait(lock);
        if (!stop) visit(*block, lock);
      } else if (schedule_.blocks_out() > 0) {
        wait(lock);
      } else if (const auto seat = std::ranges::find_if(seats_, &Seat::can_be_saved);
                 seat != seats_.end()) {
        seat->is_in_use = true;
        lock.unlock();
        save(*seat);
        lock.lock();
      } else {
        return;
      }
    }
  }

 private:
  /// Room for a block. While it is in use, other threads read only what precedes `copier`.
  struct Seat {
    bool is_in_use = false;
    /// The block that is here or is coming, and one that is being saved from here.
    std::optional<std::size_t> number, leaving;
    std::size_t last_used = 0;
    PartCopier copier;
    Pages<double> totals;
    std::optional<HeldBlock> block;
    Box unsaved;

    [[nodiscard]] bool can_be_saved() const { return !is_in_use && unsaved.rows() > 0; }
  };

  // A thread that fails wakes nobody.
  void wait(std::unique_lock<std::mutex>& lock) {
    changed_.wait_for(lock, std::chrono::milliseconds(20));
  }

  [[nodiscard]] bool is_leaving(std::size_t block) const {
    return std::ranges::any_of(seats_, [&](const Seat& seat) { return seat.leaving == block; });
  }

  void save(Seat& seat) const {
    if (seat.unsaved.rows() > 0) work_.save(seat.block.value(), std::exchange(seat.unsaved, {}));
  }

  void bring_in(Seat& seat, std::size_t block, bool is_first) const {
    const BlockShape shape = cutting_.shape(block);
    Graph part = seat.copier.copy(graph_, shape.window);
    const std::size_t states = part.state_count();
    if (seat.totals.size() < states) {
      seat.totals = {};
      seat.totals = Pages<double>(states);
    }
    seat.block.emplace(HeldBlock{block, shape, std::move(part), seat.totals.span().first(states)});
    work_.load(*seat.block, is_first);
  }

  void visit(std::size_t block, std::unique_lock<std::mutex>& lock) {
    Seat& seat = *std::ranges::min_element(seats_, {}, [&](const Seat& one) {
      return std::tuple(one.number != block, one.is_in_use, one.last_used);
    });
    const bool is_held = seat.number == block;
    const bool is_first = !schedule_.was_visited(block);
    seat.is_in_use = true;
    if (!is_held) {
      seat.leaving = std::exchange(seat.number, block);
      lock.unlock();
      save(seat);
      lock.lock();
      seat.leaving.reset();
      changed_.notify_all();
    }
    std::vector<double> rim = schedule_.rim_of(block);
    const Options silent;
    Run alone = run_.alone(silent);
    lock.unlock();
    if (!is_held) bring_in(seat, block, is_first);
    const HeldBlock& held = seat.block.value();
    if (const Box changed = work_.visit(held, rim, is_first, alone);
        changed.rows() > 0 && changed.cols() > 0) {
      for (const Cell cell : {changed.first, changed.last}) seat.unsaved.include(cell);
    }
    lock.lock();
    run_.note_all_of(alone);
    if (work_.then) last_key_ = work_.then(held);
    schedule_.hand_in(block, rim, work_.matters);
    seat.is_in_use = false;
    seat.last_used = ++visits_;
    changed_.notify_all();
  }

  const Graph& graph_;
  const Cutting& cutting_;
  Schedule& schedule_;
  const BlockWork& work_;
  Run& run_;
  std::vector<Seat> seats_;
  std::size_t visits_ = 0;
  double last_key_ = infinity;
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace

bool works_in_blocks(const Run& run) {
  return run.tuning().method != Method::reference &&
         (has_spilled() || !run.tuning().block_sides.empty());
}

BlockPlan::BlockPlan(const Graph& graph, const Run& run)
    : threads(threads_for_blocks(graph, run)),
      cutting(cutting_for(graph, threads, run)),
      held(blocks_to_hold(graph, cutting, threads, run)) {}

void work_through(const Graph& graph, const BlockPlan& plan, Schedule& schedule,
                  const BlockWork& work, Run& run) {
  BlockCrew crew(graph, plan, schedule, work, run);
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
