#pragma once

// Keeps all but a window of some mapped files out of the process's memory.
//
// The system would let a mapping grow until the machine was full. So each is closed to reading and
// writing, and the first touch of a segment stops the thread, which opens that segment and closes
// the oldest. The system's cache still holds what it can. A system call does not stop in that way:
// it fails, so it must be given other memory.

#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

namespace lowroad {

/// It takes the process's faults, so only the program may make one, and only one.
class Pager {
 public:
  explicit Pager(std::size_t window);
  Pager(const Pager&) = delete;
  Pager& operator=(const Pager&) = delete;
  ~Pager();

  enum class Contents : std::uint8_t { input, zeros, kept };
  /// Takes over the descriptor, and maps the file over `memory`. With `kept`, it first writes there
  /// what the memory holds. Returns false, with `errno` set, if that fails.
  [[nodiscard]] bool take(void* memory, std::size_t bytes, int file, Contents contents);
  /// Before the memory is unmapped.
  void drop(void* memory) noexcept;

  /// As `memcpy`, but through the file if one side lies in one. Fails as `take` does.
  [[nodiscard]] bool copy(void* to, const void* from, std::size_t bytes);

  [[nodiscard]] std::size_t window() const { return open_.size() * segment_; }

 private:
  struct Stretch {
    std::byte* first = nullptr;
    std::size_t bytes = 0;
  };
  struct Mapping : Stretch {
    int file = -1;
    bool is_writable = false;
  };

  bool open_segment_at(const void* address);
  /// One with no file if there is none.
  [[nodiscard]] Mapping mapping_at(const void* address) const;

  std::size_t segment_;
  std::mutex mutex_;
  std::map<const void*, Mapping> mappings_;
  /// A ring, since a signal's handler must not allocate.
  std::vector<Stretch> open_;
  std::size_t oldest_ = 0;
};

}  // namespace lowroad
