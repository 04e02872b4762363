#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/failure.hpp"
#include "io/common/fields.hpp"

namespace lowroad {

/// Watches a grid's points and commas, either of which could have been meant to group thousands.
class DecimalMarks {
 public:
  explicit DecimalMarks(char separator) : separator_(separator) {}

  /// Why `number` cannot be trusted, to follow "cell 3"; nothing if it can.
  std::optional<std::string> weigh(std::string_view number) {
    for (const char letter : number) {
      if (letter == '.' || letter == ',') return weigh_marked(number, letter);
    }
    return std::nullopt;
  }

  /// Whether a number with a point has nothing more to tell.
  [[nodiscard]] bool trusts_points() const { return !points_.sure.empty(); }

  /// A note, if every mark that was read as a decimal one could have grouped thousands.
  [[nodiscard]] std::optional<std::string> doubt() const {
    // Points group thousands only where semicolons are the usual separator.
    const Seen& seen = commas_.doubtful.empty() && separator_ == ';' ? points_ : commas_;
    if (seen.doubtful.empty() || !seen.sure.empty()) return std::nullopt;
    return in_quotes(seen.doubtful) +
           " was read with a decimal mark; if it groups thousands, remove it";
  }

 private:
  /// The first number in which a mark was surely decimal, and the first in which it was not.
  struct Seen {
    std::string_view sure;
    std::string_view doubtful;
  };

  std::optional<std::string> weigh_marked(std::string_view number, char mark) {
    Seen& seen = mark == '.' ? points_ : commas_;
    if (!seen.sure.empty()) return std::nullopt;
    std::string_view& first = may_group_thousands(number) ? seen.doubtful : seen.sure;
    if (!first.empty()) return std::nullopt;
    first = number;
    const Seen& other = mark == '.' ? commas_ : points_;
    const bool mixed = !other.sure.empty() || !other.doubtful.empty();
    const std::string_view doubtful = seen.sure.empty() ? number : other.doubtful;
    if (doubtful.empty() || !(mixed || (separator_ == ',' && mark == ','))) return std::nullopt;
    return " is " + in_quotes(number) + ", and the mark in " +
           (doubtful == number ? "it" : in_quotes(doubtful)) +
           " could stand for decimals or thousands; save the numbers without grouping";
  }

  char separator_;
  Seen points_;
  Seen commas_;
};

}  // namespace lowroad
