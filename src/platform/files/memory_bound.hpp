#pragma once

// Holds the process to a bound on its memory. Large arrays stay in memory while all of them fit.
// After that, all are spilled to scratch files for good.

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <new>
#include <optional>
#include <string>
#include <vector>

#include "platform/backing.hpp"
#include "platform/files/pager.hpp"
#include "platform/files/scratch.hpp"

namespace lowroad {

/// It is the `backing` while it lives, and must outlive the arrays that it spills.
class MemoryBound final : public Backing {
 public:
  struct Terms {
    /// If unset, most of `memory_limit`.
    std::optional<std::uint64_t> bytes;
    std::function<std::string()> scratch;
    /// How messages spell the options that give those two.
    std::string bytes_option, scratch_option;
    std::function<void(const std::string&)> note;
  };
  /// Thrown in place of spilling, within `run_restarting`.
  class NoRoom : public std::bad_alloc {};

  explicit MemoryBound(Terms terms);
  ~MemoryBound() override;

  void adopt(void* memory, std::size_t bytes, int file) override;
  void forget(void* memory) noexcept override;
  void expect(std::uint64_t bytes) override;
  void make_room(std::uint64_t bytes) override;
  [[nodiscard]] bool has_spilled() const override { return has_spilled_; }
  [[nodiscard]] std::string scratch_folder() const override { return folder_; }
  [[nodiscard]] std::uint64_t room() override;
  void copy(void* to, const void* from, std::size_t bytes) override;

  /// Runs work that would crawl if its arrays were spilled under it. If they need to be, it spills
  /// and runs the work again.
  void run_restarting(const std::function<void()>& work);
  /// For such work to call now and then, since not all that it takes is in large arrays.
  void watch();

  /// Throws unless the scratch disk has so many bytes free, and each other disk what it `needs`.
  void require_scratch(std::uint64_t bytes, std::vector<DiskNeed> needs) const;
  /// Tells the user if the process has passed a bound that they gave.
  void note_if_passed() const;

 private:
  struct Held {
    std::size_t bytes;
    int file;
  };

  [[nodiscard]] std::uint64_t bound() const;
  [[nodiscard]] std::uint64_t room_unspilled();
  [[nodiscard]] bool fits(std::uint64_t bytes);
  [[nodiscard]] std::string remedy() const;
  void require_working_room() const;
  void spill();
  void put_on_disk(void* memory, Held held, Pager::Contents contents);

  Terms terms_;
  std::mutex mutex_;
  std::map<void*, Held> held_;
  std::uint64_t held_bytes_ = 0;
  /// The most that the process was seen or is expected to hold besides.
  std::uint64_t other_bytes_ = 0;
  bool may_restart_ = false;
  std::string folder_;
  std::optional<Pager> pager_;
  std::atomic<bool> has_spilled_ = false;
};

}  // namespace lowroad
