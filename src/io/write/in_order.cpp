#include "io/write/in_order.hpp"

#include <condition_variable>
#include <mutex>
#include <vector>

#include "platform/threads.hpp"

namespace lowroad {

void write_in_order(Output& output, std::size_t pieces, int threads, const MakePiece& make) {
  // It may make the file, which holds off signals, and that works only with no other thread.
  output.flush();
  std::vector<std::string> spaces(static_cast<std::size_t>(threads));
  // An atomic's own `wait` can sleep through its notice in MinGW's library.
  std::mutex mutex;
  std::condition_variable turn_passed;
  std::size_t turn = 0;
  bool is_abandoned = false;
  WritingProgress progress(output.progress(), pieces);
  share_items(pieces, threads, [&](int thread, std::size_t piece) {
    try {
      if (thread == 0) progress.come_to(piece);
      const std::string_view bytes = make(piece, spaces[thread]);
      std::unique_lock lock(mutex);
      turn_passed.wait(lock, [&] { return turn == piece || is_abandoned; });
      if (is_abandoned) return;
      output.write(bytes);
      ++turn;
      turn_passed.notify_all();
    } catch (...) {
      const std::scoped_lock lock(mutex);
      is_abandoned = true;
      turn_passed.notify_all();
      throw;
    }
  });
}

}  // namespace lowroad
