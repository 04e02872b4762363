#pragma once

// Threads that live for one call, so that nothing is left to go wrong in a child after `fork`.

#include <atomic>
#include <cstddef>
#include <functional>
#include <mutex>

namespace lowroad {

/// A mutex for `owner` that is never held across a `fork`, where the child would wait for it for
/// good. Owners may share one, so hold it briefly, and never two at once.
std::mutex& fork_safe_mutex(const void* owner);

/// Runs `work(index)` on up to `wanted` threads, of which the caller's is number 0. Before any of
/// it, `plan(count)` learns how many the system granted. If one throws, `stop` is set for the rest
/// to see, and the exception is rethrown once all have ended.
void run_on_threads(int wanted, std::atomic<bool>& stop, const std::function<void(int)>& plan,
                    const std::function<void(int)>& work);

/// Runs `work(thread, item)` for each item below `items`. Returns how many threads took part.
int share_items(std::size_t items, int threads, const std::function<void(int, std::size_t)>& work);

}  // namespace lowroad
