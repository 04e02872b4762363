#include "io/write/in_order.hpp"

#include <atomic>
#include <vector>

#include "platform/threads.hpp"

namespace lowroad {

void write_in_order(Output& output, std::size_t pieces, int threads, const MakePiece& make,
                    const std::function<void(double)>& progress) {
  constexpr std::uint32_t abandoned = ~0U;
  // It may make the file, which holds off signals, and that works only with no other thread.
  output.flush();
  std::vector<std::string> spaces(static_cast<std::size_t>(threads));
  std::atomic<std::uint32_t> turn = 0;
  share_items(pieces, threads, [&](int thread, std::size_t piece) {
    try {
      if (progress && thread == 0)
        progress(static_cast<double>(piece) / static_cast<double>(pieces));
      const std::string_view bytes = make(piece, spaces[thread]);
      std::uint32_t now = turn;
      for (; now != piece && now != abandoned; now = turn) turn.wait(now);
      if (now == abandoned) return;
      output.write(bytes);
      turn.compare_exchange_strong(now, now + 1);
      turn.notify_all();
    } catch (...) {
      turn = abandoned;
      turn.notify_all();
      throw;
    }
  });
}

}  // namespace lowroad
