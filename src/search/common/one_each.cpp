#include "search/common/one_each.hpp"

#include <algorithm>
#include <condition_variable>

#include "platform/threads.hpp"

namespace lowroad {

void search_one_each(std::size_t count, int threads, Run& run,
                     const std::function<void(int, std::size_t, Run&)>& work) {
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  std::atomic<bool> stop = false;
  std::mutex mutex;
  std::condition_variable one_ended;
  int busy = 0;
  const Run pattern = run;
  const auto report = [&] { run.tick(static_cast<double>(done) / static_cast<double>(count)); };
  const auto take_searches = [&](int thread) {
    // The other threads watch for the caller's to give up.
    const Options options{1, [&](double) {
                            if (thread == 0) report();
                            return !stop;
                          }};
    Run alone = pattern.alone(options);
    for (std::size_t at = next++; at < count && !stop; at = next++, ++done) {
      work(thread, at, alone);
      alone.tick(1);
    }
    std::unique_lock lock(mutex);
    run.note_all_of(alone);
    --busy;
    one_ended.notify_one();
    // The last search may be a long one, and another thread's.
    while (thread == 0 && !one_ended.wait_for(lock, std::chrono::milliseconds(10),
                                              [&] { return busy == 0 || stop; })) {
      lock.unlock();
      report();
      lock.lock();
    }
  };
  if (count == 0) return;
  run_on_threads(
      static_cast<int>(std::min(count, static_cast<std::size_t>(threads))), stop,
      [&](int granted) { run.note_threads(busy = granted); }, take_searches);
}

}  // namespace lowroad
