#pragma once

// A program that bounds its memory may move its large arrays to the disk. They keep their
// addresses, so a pass in reading order need not know. A search does, and goes by blocks.

#include <cstddef>
#include <cstdint>
#include <string>

namespace lowroad {

class Backing {
 public:
  Backing() = default;
  Backing(const Backing&) = delete;
  Backing& operator=(const Backing&) = delete;
  virtual ~Backing() = default;

  /// Is told of each large mapping before it is touched, and may refuse it by throwing. `file` is
  /// what it maps, or -1.
  virtual void adopt(void* memory, std::size_t bytes, int file) = 0;
  virtual void forget(void* memory) noexcept = 0;
  /// Spills now if so many more bytes would not fit.
  virtual void expect(std::uint64_t bytes) = 0;
  /// The same for memory that cannot be spilled, which is to be taken bit by bit.
  virtual void make_room(std::uint64_t bytes) = 0;

  /// Whether the large arrays are on the disk.
  [[nodiscard]] virtual bool has_spilled() const = 0;
  /// Where they are, if so.
  [[nodiscard]] virtual std::string scratch_folder() const = 0;
  /// How many more bytes may be held in memory.
  [[nodiscard]] virtual std::uint64_t room() = 0;
  /// As `memcpy`. One side may be on the disk, and is not brought into memory.
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
};

/// Null unless the program has set one, and while this thread has a `KeptInMemory`.
Backing* backing();
void set_backing(Backing* chosen);

inline bool has_spilled() { return backing() != nullptr && backing()->has_spilled(); }

/// `Backing::copy`, or else `memcpy`.
void copy_large(void* to, const void* from, std::size_t bytes);
/// `Backing::forget`, if there is one.
void forget_large(void* memory) noexcept;

/// What this thread allocates while it lives stays in memory. It must fit `Backing::room`.
class KeptInMemory {
 public:
  KeptInMemory();
  KeptInMemory(const KeptInMemory&) = delete;
  KeptInMemory& operator=(const KeptInMemory&) = delete;
  ~KeptInMemory();

 private:
  bool was_kept_;
};

}  // namespace lowroad
