#include "io/text/decimal_marks.hpp"

#include "io/failure.hpp"
#include "io/fields.hpp"

namespace lowroad {

std::optional<std::string> DecimalMarks::weigh_marked(std::string_view number, char mark) {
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

std::optional<std::string> DecimalMarks::doubt() const {
  // Points group thousands only where semicolons are the usual separator.
  const Seen& seen = commas_.doubtful.empty() && separator_ == ';' ? points_ : commas_;
  if (seen.doubtful.empty() || !seen.sure.empty()) return std::nullopt;
  return in_quotes(seen.doubtful) +
         " was read with a decimal mark; if it groups thousands, remove it";
}

}  // namespace lowroad
