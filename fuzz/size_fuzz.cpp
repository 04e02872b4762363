// Any text is refused, or is a size that does not wrap round.

#include "io/common/sizes.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  try {
    const std::uint64_t size = parse_size(bytes);
    fuzz::require(size > 0 && size <= std::uint64_t{1} << 62U);
  } catch (const Failure& failure) {
    fuzz::require(std::string_view(failure.what()).starts_with("expected"));
  }
}
