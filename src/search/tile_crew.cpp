#include "search/tile_crew.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <thread>

namespace lowroad {
namespace {

constexpr std::size_t seam_lock_count = 251;

template <typename Code>
void keep_higher(void* seam, const void* copy, std::size_t bytes) {
  auto* const codes = static_cast<Code*>(seam);
  std::transform(codes, codes + bytes / sizeof(Code), static_cast<const Code*>(copy), codes,
                 [](Code a, Code b) { return std::max(a, b); });
}

}  // namespace

TileCrew::TileCrew(const TileMap& map, int size, const Box& front, int stripe_width)
    : map_(map),
      by_rows_(2 * front.rows() >= front.cols()),
      owners_(static_cast<std::size_t>(by_rows_ ? map.rows() : map.cols())),
      desks_(static_cast<std::size_t>(size)),
      seam_locks_(seam_lock_count),
      unfinished_(size) {
  int along = 0;
  for (int& owner : owners_) owner = along++ / stripe_width % size;
}

std::mutex& TileCrew::lock_of(const void* seam) {
  return seam_locks_[reinterpret_cast<std::uintptr_t>(seam) % seam_lock_count].mutex;
}

void TileCrew::read_seam(const void* seam, void* copy) {
  const std::scoped_lock lock(lock_of(seam));
  std::memcpy(copy, seam, map_.edge_bytes());
}

void TileCrew::improve_seam(void* seam, const void* copy) {
  const std::scoped_lock lock(lock_of(seam));
  (map_.width() == Width::narrow ? keep_higher<NarrowCode>
                                 : keep_higher<WideCode>)(seam, copy, map_.edge_bytes());
}

void TileCrew::post(int to, std::vector<Wake>& wakes) {
  Desk& desk = desks_[to];
  const std::scoped_lock lock(desk.mutex);
  desk.post.insert(desk.post.end(), wakes.begin(), wakes.end());
  wakes.clear();
  if (!desk.has_post) {
    ++unfinished_;
    desk.has_post = true;
  }
}

void TileCrew::collect(int thread, std::vector<Wake>& wakes) {
  Desk& desk = desks_[thread];
  wakes.clear();
  if (!desk.has_post) return;
  const std::scoped_lock lock(desk.mutex);
  wakes.swap(desk.post);
  desk.has_post = false;
  --unfinished_;
}

TileKey TileCrew::lowest_key() const {
  TileKey lowest = no_key;
  for (const Desk& desk : desks_)
    lowest = std::min(lowest, desk.key.load(std::memory_order_relaxed));
  return lowest;
}

void TileCrew::wait(std::size_t times_already) {
  if (times_already < 1000) {
    std::this_thread::yield();
  } else {
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  }
}

}  // namespace lowroad
