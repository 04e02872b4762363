#include "platform/files/input.hpp"

#include <algorithm>
#include <cerrno>

#include "base/failure.hpp"
#include "platform/backing.hpp"
#include "platform/files/descriptors.hpp"
#include "platform/files/mappings.hpp"
#include "platform/files/memory.hpp"
#include "platform/files/streams.hpp"
#include "platform/limits.hpp"
#include "platform/system.hpp"

namespace lowroad {
namespace {

// Below this, reading is cheaper than mapping.
constexpr std::uint64_t smallest_mapped_file = std::uint64_t{256} << 10U;

Bytes map_file(int descriptor, std::size_t size, const std::string& name) {
  Backing* const bound = backing();
  if (bound != nullptr) bound->expect(size);
  // A file too large to stay in memory is left to arrive as it is used.
  void* const memory = map_to_read(descriptor, size, size < memory_limit() / 4 && !has_spilled());
  if (memory == nullptr && errno == ENOMEM) throw out_of_memory(name, "the file", size);
  if (memory == nullptr) return {};
  const std::shared_ptr<void> owner(memory, [size](void* mapping) {
    forget_large(mapping);
    unmap_pages(mapping, size);
  });
  if (bound != nullptr) bound->adopt(memory, size, descriptor);
  return {{static_cast<const char*>(memory), size}, owner};
}

}  // namespace

Input::Input(const std::string& path) : name_(path == "-" ? "standard input" : path) {
  if (path.empty()) throw Failure("the name of an input file is empty");
  owns_descriptor_ = path != "-";
  descriptor_ = owns_descriptor_ ? open_to_read(path) : standard_input;
  if (descriptor_ < 0) throw system_failure(name_, "cannot open it");
  stream_ = !status_of(descriptor_).value_or(FileStatus()).is_file;
}

Input::Input(std::string name, std::string bytes)
    : name_(std::move(name)), ended_(true), peeked_(std::move(bytes)) {}

Input::~Input() {
  if (owns_descriptor_) close_file(descriptor_);
}

std::uint64_t Input::file_size() const {
  return descriptor_ < 0 || stream_ ? 0 : status_of(descriptor_).value_or(FileStatus()).size;
}

std::size_t Input::read_descriptor(std::span<char> buffer) {
  if (ended_) return 0;
  const std::ptrdiff_t count = read_some(descriptor_, buffer);
  if (count < 0) throw system_failure(name_, "cannot read it");
  ended_ = count == 0;
  return static_cast<std::size_t>(count);
}

std::string_view Input::peek(std::size_t count) {
  while (!ended_ && peeked_.size() < peeked_used_ + count) {
    const std::size_t held = peeked_.size();
    peeked_.resize(peeked_used_ + count);
    peeked_.resize(held + read_descriptor(std::span(peeked_).subspan(held)));
  }
  return std::string_view(peeked_).substr(peeked_used_, count);
}

std::size_t Input::read(std::span<char> buffer) {
  if (peeked_used_ == peeked_.size()) return read_descriptor(buffer);
  const std::size_t count = peeked_.copy(buffer.data(), buffer.size(), peeked_used_);
  peeked_used_ += count;
  return count;
}

Bytes Input::rest(const Watch& watch) {
  const std::uint64_t size = file_size();
  if (size >= smallest_mapped_file) {
    const auto unread = static_cast<std::int64_t>(peeked_.size() - peeked_used_);
    const std::int64_t place = place_in(descriptor_) - unread;
    Bytes bytes = map_file(descriptor_, static_cast<std::size_t>(size), name_);
    if (bytes.owner && place >= 0 && static_cast<std::uint64_t>(place) <= size) {
      bytes.view.remove_prefix(static_cast<std::size_t>(place));
      peeked_used_ = peeked_.size();
      ended_ = true;
      return bytes;
    }
  }
  return collect_stream(watch);
}

Bytes Input::collect_stream(const Watch& watch) {
  GrowingBlock block;
  std::size_t size = 0;
  for (std::size_t capacity = 0, count = 1; count > 0; size += count) {
    if (size == capacity) {
      capacity = std::max(capacity + capacity / 2, std::size_t{64} << 10U);
      resize(block, capacity, name_, "the input");
    }
    char* const piece = reinterpret_cast<char*>(block.get()) + size;
    count = read({piece, capacity - size});
    if (watch) watch({piece, count});
  }
  const std::string_view view(reinterpret_cast<const char*>(block.get()), size);
  return {view, std::move(block)};
}

}  // namespace lowroad
