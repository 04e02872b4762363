#pragma once

// The steps that the hierarchy's arcs stand for. A short path is packed into one word, and a longer
// one is a pair of paths, so unpacking a route waits for memory only once in about ten steps.

#include <cstdint>
#include <span>
#include <vector>

#include "graph/steps.hpp"

namespace lowroad {

class Path {
 public:
  static constexpr unsigned most_packed = 14;

  Path() = default;
  static Path of_step(unsigned direction) { return Path(std::uint64_t{direction} << 8U | 1U); }
  /// The `index`th pair of a list in a `PathPairs`.
  static Path of_pair(std::size_t list, std::size_t index) {
    return Path(std::uint64_t{index} << 32U | list << 8U);
  }
  /// Both are packed, and not too long together.
  static Path packed(Path first, Path second) {
    return Path((first.bits_ + second.length()) | second.steps() << (8 + 4 * first.length()));
  }

  /// How many steps are packed in it; 0 for a pair.
  [[nodiscard]] unsigned length() const { return bits_ & 15U; }
  /// Their directions, four bits each, with the first lowest.
  [[nodiscard]] std::uint64_t steps() const { return bits_ >> 8U; }

  [[nodiscard]] std::size_t list() const { return (bits_ >> 8U) & 0xFFFFFFU; }
  [[nodiscard]] std::size_t index() const { return bits_ >> 32U; }
  [[nodiscard]] bool is_backward() const { return (bits_ & backward) != 0; }

  /// The same path from its other end. Packed steps are turned round only when they are used.
  [[nodiscard]] Path reversed() const { return Path(bits_ ^ backward); }
  /// The same packed path, with its steps in the order in which they are taken.
  [[nodiscard]] Path forward() const {
    std::uint64_t back = steps() ^ 0x44'4444'4444'4444U;
    back = (back & 0x0F0F'0F0F'0F0F'0F0FU) << 4U | ((back >> 4U) & 0x0F0F'0F0F'0F0F'0F0FU);
    back = (back & 0x00FF'00FF'00FF'00FFU) << 8U | ((back >> 8U) & 0x00FF'00FF'00FF'00FFU);
    back = (back & 0x0000'FFFF'0000'FFFFU) << 16U | ((back >> 16U) & 0x0000'FFFF'0000'FFFFU);
    back = (back << 32U | back >> 32U) >> (64 - 4 * length());
    return Path(is_backward() ? back << 8U | length() : bits_);
  }

 private:
  explicit Path(std::uint64_t bits) : bits_(bits) {}

  static constexpr std::uint64_t backward = 16;

  std::uint64_t bits_;
};

/// The halves of the paths that are too long to pack.
class PathPairs {
 public:
  /// Threads may add to different lists at once.
  explicit PathPairs(std::size_t lists = 0) : lists_(lists) {}

  /// `first` and then `second`.
  Path join(Path first, Path second, std::size_t list);
  /// Says that a list is whole. Returns its bytes.
  std::size_t close(std::size_t list);

  /// Adds the cells that `paths` lead through, from the last of `cells`, without a wrap. It uses
  /// up `paths`, which lists the last first. Returns false if that would pass `most` cells.
  bool unpack(std::vector<Path>& paths, std::vector<Cell>& cells, std::size_t most) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Pair {
    Path first, second;
  };

  std::vector<std::vector<Pair>> lists_;
};

}  // namespace lowroad
