#include "platform/files/pager.hpp"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstring>
#include <utility>

#include "platform/files/descriptors.hpp"
#include "platform/files/mappings.hpp"

namespace lowroad {
namespace {

// A multiple of any system's page.
constexpr std::size_t smallest_segment = std::size_t{64} << 10U;
// Enough for a segment in each row of a block, and few beside the system's limit on mappings.
constexpr std::size_t usual_segments = 1024;
constexpr std::size_t fewest_segments = 32;

Pager* the_pager = nullptr;

/// Calls `read_at` or `write_at` until it has done all.
template <typename Call, typename Byte>
bool transfer(Call call, int file, Byte* memory, std::size_t bytes, std::uint64_t place) {
  while (bytes > 0) {
    const std::ptrdiff_t count = call(file, memory, std::min(bytes, std::size_t{8} << 20U), place);
    if (count == 0) errno = EIO;
    if (count <= 0 && errno != EINTR) return false;
    if (count < 0) continue;
    memory += count;
    place += count;
    bytes -= static_cast<std::size_t>(count);
  }
  return true;
}

}  // namespace

Pager::Pager(std::size_t window)
    : segment_(std::max(std::bit_floor(window / usual_segments), smallest_segment)),
      open_(std::max(window / segment_, fewest_segments)) {
  the_pager = this;
  // It may take the lock, since it interrupts only the thread that touched a mapping, and none
  // does that while it holds the lock.
  catch_faults([](const void* address) { return the_pager->open_segment_at(address); });
}

Pager::~Pager() {
  catch_faults(nullptr);
  the_pager = nullptr;
}

Pager::Mapping Pager::mapping_at(const void* address) const {
  const auto after = mappings_.upper_bound(address);
  if (after == mappings_.begin()) return {};
  const Mapping& found = std::prev(after)->second;
  return address < found.first + found.bytes ? found : Mapping{};
}

bool Pager::open_segment_at(const void* address) {
  const std::scoped_lock lock(mutex_);
  const Mapping mapping = mapping_at(address);
  if (mapping.file < 0) return false;
  const std::size_t offset =
      static_cast<std::size_t>(static_cast<const std::byte*>(address) - mapping.first) / segment_ *
      segment_;
  const Stretch wanted{mapping.first + offset, std::min(segment_, mapping.bytes - offset)};
  const Stretch closed = std::exchange(open_[oldest_++ % open_.size()], wanted);
  if (closed.bytes > 0) close_pages(closed.first, closed.bytes);
  return open_pages(wanted.first, wanted.bytes, mapping.is_writable ? Access::write : Access::read);
}

bool Pager::take(void* memory, std::size_t bytes, int file, Contents contents) {
  const std::scoped_lock lock(mutex_);
  auto* const first = static_cast<std::byte*>(memory);
  mappings_[memory] = {{first, bytes}, file, contents != Contents::input};
  if (contents == Contents::input) return close_pages(memory, bytes);
  // Another thread that writes meanwhile waits for the lock.
  if (contents == Contents::kept &&
      (!open_pages(memory, bytes, Access::read) || !transfer(write_at, file, first, bytes, 0)))
    return false;
  return map_over(memory, bytes, file);
}

void Pager::drop(void* memory) noexcept {
  const std::scoped_lock lock(mutex_);
  const auto found = mappings_.find(memory);
  if (found == mappings_.end()) return;
  for (Stretch& segment : open_) {
    if (mapping_at(segment.first).first == memory) segment = {};
  }
  close_file(found->second.file);
  mappings_.erase(found);
}

bool Pager::copy(void* to, const void* from, std::size_t bytes) {
  std::unique_lock lock(mutex_);
  const Mapping source = mapping_at(from);
  const Mapping target = mapping_at(to);
  lock.unlock();
  auto* const written = static_cast<std::byte*>(to);
  const auto* const read = static_cast<const std::byte*>(from);
  if (source.file >= 0 && target.file < 0)
    return transfer(read_at, source.file, written, bytes, read - source.first);
  if (target.file >= 0 && source.file < 0)
    return transfer(write_at, target.file, read, bytes, written - target.first);
  std::memcpy(to, from, bytes);
  return true;
}

}  // namespace lowroad
