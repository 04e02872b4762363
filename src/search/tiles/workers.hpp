#pragma once

// What the threads of one tile search share.
//
// The tiles are dealt out in stripes. A thread alone queues and visits its own, so they need no
// locks and stay in its cache. An edge between two stripes is a seam: it is read and improved under
// a lock, and the tile beyond is woken through a mailbox.

#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

#include "search/tiles/tile_queue.hpp"

namespace lowroad {

class TileWorkers {
 public:
  /// Stripes run across `front`, so that every thread has a share of it.
  TileWorkers(const TileMap& map, int size, const Box& front, int stripe_width);

  [[nodiscard]] int size() const { return static_cast<int>(mailboxes_.size()); }
  [[nodiscard]] int owner(Tile tile) const { return owners_[by_rows_ ? tile.row : tile.col]; }

  void read_seam(const void* seam, void* copy);
  void improve_seam(void* seam, const void* copy);

  /// Moves `wakes` to another thread's mail.
  void send(int to, std::vector<Wake>& wakes);
  /// Replaces `wakes` with a busy thread's mail.
  void collect(int thread, std::vector<Wake>& wakes);

  /// Tells the others the lowest key that a thread has yet to visit.
  void publish(int thread, TileKey key) {
    mailboxes_[thread].key.store(key, std::memory_order_relaxed);
  }
  /// The lowest that `thread` knows of. It asks its neighbours, the last that was furthest behind
  /// and one other in turn, so that more threads make no more traffic for each.
  TileKey lowest_key(int thread);

  /// Waits, with nothing to do, for mail. Returns false if none will come, or `stop` is set.
  template <typename Meanwhile>
  bool rest(int thread, const std::atomic<bool>& stop, Meanwhile&& meanwhile) {
    --unfinished_;
    for (std::size_t waited = 0; !mailboxes_[thread].has_mail; ++waited) {
      if (unfinished_ == 0 || stop) return false;
      meanwhile();
      wait(waited);
    }
    ++unfinished_;
    return true;
  }

  /// Yields at first and then sleeps, so that a waiting thread never starves a working one.
  static void wait(std::size_t times_already);

 private:
  struct alignas(128) Mailbox {
    std::mutex mutex;
    std::vector<Wake> mail;
    std::atomic<bool> has_mail = false;
    std::atomic<TileKey> key = 0;
    alignas(64) std::pair<int, int> watched;
  };
  struct alignas(64) SeamLock {
    std::mutex mutex;
  };

  std::mutex& lock_of(const void* seam);

  const TileMap& map_;
  bool by_rows_;
  std::vector<int> owners_;
  std::vector<Mailbox> mailboxes_;
  std::vector<SeamLock> seam_locks_;
  /// Busy threads plus mailboxes with mail.
  alignas(128) std::atomic<int> unfinished_;
};

}  // namespace lowroad
