#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "search/quad_heap.hpp"
#include "search/tile_batch.hpp"
#include "search/tile_crew.hpp"

namespace lowroad {

/// What every worker of one tile search works on.
struct TileScene {
  const Ground& ground;
  Task& task;
  TileMap& map;
  /// Where each visit paints its totals; null when only a route is wanted.
  double* field;
  std::atomic<TileKey> last_key = tile_key(task.last_key());
  std::mutex goals_mutex = {};
};

/// One thread's queue of tiles, visited lowest key first.
class TileWorker {
 public:
  TileWorker(TileScene& scene, TileBatch& batch) : scene_(scene), batch_(batch) {}

  /// Takes a place in a crew. The queue must be empty.
  void join(TileCrew& crew, int thread);

  /// Marks a tile as one that `TileMap::clear` must undo.
  TileState& touch(Tile tile);
  /// Queues one of this worker's tiles, unless it already waits with a key as low.
  void wake(Wake wake);

  /// Visits the next tiles. Returns false if none has a key that still matters.
  bool visit_batch();

  /// No queued tile has a lower key.
  [[nodiscard]] TileKey next_key() const {
    return queue_.empty() ? no_key : static_cast<TileKey>(queue_.top() >> 32U);
  }
  [[nodiscard]] std::size_t queue_size() const { return queue_.size(); }
  /// Empties the queue, and returns the tiles that waited in it.
  std::vector<Wake> take_queue();

  [[nodiscard]] std::size_t tiles_reached() const { return tiles_reached_; }
  [[nodiscard]] double effort() const { return effort_; }
  /// How much more effort the tiles have taken than the queue method would have.
  [[nodiscard]] double loss() const;

  /// Adds the tiles that this worker touched to the map's list.
  void hand_in();

 private:
  void add_to_batch(Tile tile);
  void copy_seams(Tile tile, TileVisit& visit);
  void note_goals(int visit);
  void pass_on(const Offer& offer);
  [[nodiscard]] double key_of(const Offer& offer) const;

  TileScene& scene_;
  TileBatch& batch_;
  QuadHeap<std::uint64_t> queue_;  // A key, then a tile's id.
  std::vector<Tile> touched_;
  std::size_t tiles_reached_ = 0;
  std::size_t edge_states_reached_ = 0;
  double effort_ = 0;

  TileCrew* crew_ = nullptr;
  int thread_ = 0;
  Pages<std::byte> seam_copies_;
  std::vector<std::vector<Wake>> outgoing_;
};

}  // namespace lowroad
