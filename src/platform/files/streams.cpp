#include "platform/files/streams.hpp"

#include <algorithm>
#include <string>

#include "platform/backing.hpp"
#include "platform/files/descriptors.hpp"

namespace lowroad {
namespace {

// Ctrl-C waits for a write to end.
constexpr std::size_t largest_write = std::size_t{8} << 20U;
// A system call cannot reach an array that was spilled, so this much at a time is copied.
constexpr std::size_t largest_copy = std::size_t{256} << 10U;

}  // namespace

std::ptrdiff_t read_some(int descriptor, std::span<char> buffer) {
  std::string copy(has_spilled() ? std::min(buffer.size(), largest_copy) : 0, '\0');
  const std::span<char> room = copy.empty() ? buffer : copy;
  const std::ptrdiff_t count = read_once(descriptor, room);
  if (count > 0 && !copy.empty()) copy_large(buffer.data(), copy.data(), count);
  return count;
}

bool write_all(int descriptor, std::string_view bytes) {
  std::string copy(has_spilled() ? std::min(bytes.size(), largest_copy) : 0, '\0');
  while (!bytes.empty()) {
    const std::size_t size = std::min(bytes.size(), copy.empty() ? largest_write : largest_copy);
    if (!copy.empty()) copy_large(copy.data(), bytes.data(), size);
    const std::ptrdiff_t count =
        write_once(descriptor, {copy.empty() ? bytes.data() : copy.data(), size});
    if (count < 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

void write_standard_error(std::string_view text) { write_all(standard_error, text); }

}  // namespace lowroad
