// A line that is read the quick way has the numbers that it has the slow way.

#include <cmath>

#include "io/common/fields.hpp"
#include "io/common/lines.hpp"
#include "io/common/real_lines.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  for (const char separator : {' ', '\t', ',', ';'}) {
    RealLines quick(bytes, separator, 1, std::identity());
    for (Lines lines(bytes); const auto line = lines.next();) {
      const std::span<const double> numbers = quick.parse(line->text);
      if (numbers.empty()) continue;
      const auto fields = fields_of(line->text, separator, line->text.size());
      fuzz::require(fields.size() == numbers.size());
      for (std::size_t at = 0; at < fields.size(); ++at) {
        const double slow = to_number(fields[at]).value();
        fuzz::require(slow == numbers[at] || (std::isnan(slow) && std::isnan(numbers[at])));
      }
    }
  }
}
