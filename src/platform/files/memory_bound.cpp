#include "platform/files/memory_bound.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/failure.hpp"
#include "platform/files/descriptors.hpp"
#include "platform/files/memory.hpp"
#include "platform/limits.hpp"
#include "platform/pages.hpp"

namespace lowroad {
namespace {

constexpr std::uint64_t mebibyte = std::uint64_t{1} << 20U;
// A window, a small block, and buffers for reading and writing.
constexpr std::uint64_t least_working_room = 12 * mebibyte;
constexpr std::uint64_t widest_window = 256 * mebibyte;

/// For what is not in large arrays: buffers, GDAL's cache, places and a queue's front.
std::uint64_t reserve_under(std::uint64_t bound) { return 4 * mebibyte + bound / 10; }

std::uint64_t less(std::uint64_t whole, std::uint64_t part) {
  return whole - std::min(whole, part);
}

}  // namespace

MemoryBound::MemoryBound(Terms terms) : terms_(std::move(terms)) { set_backing(this); }

MemoryBound::~MemoryBound() { set_backing(nullptr); }

std::uint64_t MemoryBound::bound() const {
  return terms_.bytes ? *terms_.bytes : memory_limit() / 10 * 9;
}

std::string MemoryBound::remedy() const {
  return "choose another disk with " + terms_.scratch_option + ", or allow more " +
         terms_.bytes_option;
}

std::uint64_t MemoryBound::room_unspilled() {
  other_bytes_ = std::max(other_bytes_, less(resident_bytes(), held_bytes_));
  return less(bound(), other_bytes_ + held_bytes_ + reserve_under(bound()));
}

bool MemoryBound::fits(std::uint64_t bytes) {
  // Small jobs skip the look-ups, which would show in their start-up time. A mapped file counts
  // against a limit on addresses, so under one there is nothing to gain.
  if (!terms_.bytes && (held_bytes_ + bytes < 32 * mebibyte || has_address_limit())) return true;
  return bytes < room_unspilled();
}

std::uint64_t MemoryBound::room() {
  const std::scoped_lock lock(mutex_);
  if (!pager_) return room_unspilled();
  const std::uint64_t held = std::max(resident_bytes(), other_bytes_ + pager_->window());
  return less(bound(), held + reserve_under(bound()));
}

void MemoryBound::adopt(void* memory, std::size_t bytes, int file) {
  const std::scoped_lock lock(mutex_);
  // A file was expected, and is in memory already.
  if (!has_spilled_ && file < 0 && !fits(bytes)) spill();
  const Held held{bytes, file < 0 ? -1 : duplicate(file)};
  if (has_spilled_) return put_on_disk(memory, held, Pager::Contents::zeros);
  held_[memory] = held;
  held_bytes_ += bytes;
}

void MemoryBound::forget(void* memory) noexcept {
  const std::scoped_lock lock(mutex_);
  if (pager_) pager_->drop(memory);
  const auto found = held_.find(memory);
  if (found == held_.end()) return;
  held_bytes_ -= found->second.bytes;
  if (found->second.file >= 0) close_file(found->second.file);
  held_.erase(found);
}

void MemoryBound::expect(std::uint64_t bytes) {
  const std::scoped_lock lock(mutex_);
  if (!has_spilled_ && !fits(bytes)) spill();
}

void MemoryBound::make_room(std::uint64_t bytes) {
  const std::scoped_lock lock(mutex_);
  if (!terms_.bytes) return;
  other_bytes_ = std::max(other_bytes_, less(resident_bytes(), held_bytes_)) + bytes;
  if (!has_spilled_ && held_bytes_ > 0 && !fits(0)) spill();
  require_working_room();
}

void MemoryBound::require_working_room() const {
  if (bound() >= other_bytes_ + least_working_room) return;
  throw Failure("a memory of " + megabytes_text(bound()) + " is too little even for blocks; give " +
                terms_.bytes_option + " at least " +
                megabytes_text(other_bytes_ + least_working_room + mebibyte));
}

void MemoryBound::spill() {
  if (may_restart_) throw NoRoom();
  require_working_room();
  folder_ = terms_.scratch();
  terms_.note("the job does not fit in " + megabytes_text(bound()) +
              " of memory, so it runs in blocks, with scratch files in " + folder_);
  pager_.emplace(std::min((bound() - other_bytes_) / 8, widest_window));
  has_spilled_ = true;
  while (!held_.empty()) {
    const auto moved = held_.extract(held_.begin());
    held_bytes_ -= moved.mapped().bytes;
    put_on_disk(moved.key(), moved.mapped(), Pager::Contents::kept);
  }
}

void MemoryBound::put_on_disk(void* memory, Held held, Pager::Contents contents) {
  const bool is_input = held.file >= 0;
  const int file = is_input ? held.file : open_scratch(folder_, held.bytes, remedy());
  if (!pager_.value().take(memory, held.bytes, file, is_input ? Pager::Contents::input : contents))
    throw system_failure(folder_, "cannot keep scratch files there");
}

void MemoryBound::copy(void* to, const void* from, std::size_t bytes) {
  if (!has_spilled_) {
    std::memcpy(to, from, bytes);
  } else if (!pager_.value().copy(to, from, bytes)) {
    throw system_failure(folder_, "a scratch file or an input failed while in use");
  }
}

void MemoryBound::run_restarting(const std::function<void()>& work) {
  may_restart_ = !has_spilled_;
  const std::uint64_t other_before = other_bytes_;
  try {
    work();
    may_restart_ = false;
    return;
  } catch (const NoRoom&) {
    may_restart_ = false;
  } catch (...) {
    may_restart_ = false;
    throw;
  }
  {
    const std::scoped_lock lock(mutex_);
    give_back_heap();
    other_bytes_ = other_before;
    spill();
  }
  work();
}

void MemoryBound::watch() {
  if (may_restart_ && !has_address_limit() &&
      resident_bytes() + reserve_under(bound()) / 2 > bound())
    throw NoRoom();
}

void MemoryBound::require_scratch(std::uint64_t bytes, std::vector<DiskNeed> needs) const {
  needs.push_back({folder_, bytes});
  require_disk(needs, remedy());
}

void MemoryBound::note_if_passed() const {
  const std::uint64_t peak = terms_.bytes ? peak_resident_bytes() : 0;
  if (!terms_.bytes || peak <= *terms_.bytes) return;
  terms_.note("the job took " + megabytes_text(peak) + ", more than " + terms_.bytes_option +
              " allows, since places, routes and polygons are held in memory");
}

}  // namespace lowroad
