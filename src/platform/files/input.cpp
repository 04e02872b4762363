#include "platform/files/input.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/failure.hpp"
#include "platform/backing.hpp"
#include "platform/files/memory.hpp"
#include "platform/files/streams.hpp"
#include "platform/limits.hpp"

namespace lowroad {
namespace {

// Below this, reading is cheaper than mapping.
constexpr off_t smallest_mapping = off_t{256} << 10U;

Bytes map_file(int descriptor, std::size_t size, const std::string& name) {
  Backing* const bound = backing();
  if (bound != nullptr) bound->expect(size);
  int flags = MAP_PRIVATE;
#ifdef MAP_POPULATE
  // A file too large to stay in memory is left to arrive as it is used.
  if (size < memory_limit() / 4 && !has_spilled()) flags |= MAP_POPULATE;
#endif
  void* const memory = mmap(nullptr, size, PROT_READ, flags, descriptor, 0);
  if (memory == MAP_FAILED && errno == ENOMEM) throw out_of_memory(name, "the file", size);
  if (memory == MAP_FAILED) return {};
  const std::shared_ptr<void> owner(memory, [size](void* mapping) {
    forget_large(mapping);
    munmap(mapping, size);
  });
  if (bound != nullptr) bound->adopt(memory, size, descriptor);
  return {{static_cast<const char*>(memory), size}, owner};
}

}  // namespace

Input::Input(const std::string& path) : name_(path == "-" ? "standard input" : path) {
  if (path.empty()) throw Failure("the name of an input file is empty");
  owns_descriptor_ = path != "-";
  descriptor_ = owns_descriptor_ ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
  if (descriptor_ < 0) throw system_failure(name_, "cannot open it");
  struct stat status {};
  stream_ = fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode);
}

Input::Input(std::string name, std::string bytes)
    : name_(std::move(name)), ended_(true), peeked_(std::move(bytes)) {}

Input::~Input() {
  if (owns_descriptor_) close(descriptor_);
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
  struct stat status {};
  if (descriptor_ >= 0 && fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode) &&
      status.st_size >= smallest_mapping) {
    const auto unread = static_cast<off_t>(peeked_.size() - peeked_used_);
    const off_t place = lseek(descriptor_, 0, SEEK_CUR) - unread;
    Bytes bytes = map_file(descriptor_, static_cast<std::size_t>(status.st_size), name_);
    if (bytes.owner && place >= 0 && place <= status.st_size) {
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
