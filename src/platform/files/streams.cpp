#include "platform/files/streams.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace lowroad {
namespace {

// Ctrl-C waits for a write to end.
constexpr std::size_t largest_write = std::size_t{8} << 20U;

/// Whether a call that has just failed is worth making again, which it waits for.
bool becomes_ready(int descriptor, decltype(pollfd::events) event) {
  pollfd watched{descriptor, event, 0};
  return (errno == EAGAIN && poll(&watched, 1, -1) > 0) || errno == EINTR;
}

}  // namespace

std::ptrdiff_t read_some(int descriptor, std::span<char> buffer) {
  for (;;) {
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count >= 0 || !becomes_ready(descriptor, POLLIN)) return count;
  }
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), std::min(bytes.size(), largest_write));
    if (count < 0 && !becomes_ready(descriptor, POLLOUT)) return false;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

void write_standard_error(std::string_view text) { write_all(STDERR_FILENO, text); }

}  // namespace lowroad
