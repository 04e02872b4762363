#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace lowroad {

/// Bad input. "No route" is not an error: it comes back as a value.
class Error : public std::invalid_argument {
 public:
  /// What went wrong, so that a caller can suggest its own remedy. Later releases may add kinds.
  enum class Kind : std::uint8_t {
    bad_argument,     ///< A value or a combination of rules that means nothing.
    off_grid,         ///< A start or goal outside the grid.
    negative_cost,    ///< A cost below 0 that is not declared a wall.
    total_too_large,  ///< A whole total of 2^53 or more, or a real one past the largest double.
  };

  /// `message` is one line that gives the place and the cause.
  Error(Kind kind, const std::string& message) : std::invalid_argument(message), kind_(kind) {}

  /// The constructor's `kind`.
  [[nodiscard]] Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

/// Thrown when `Options::progress` returns false.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("the search was cancelled") {}
};

}  // namespace lowroad
