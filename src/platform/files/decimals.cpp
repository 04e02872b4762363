#include "platform/files/decimals.hpp"

#ifndef __cpp_lib_to_chars

#include <fast_float/fast_float.h>

#include <cmath>
#include <string_view>

namespace lowroad {

std::from_chars_result read_decimal(const char* first, const char* last, double& value) {
  double found = 0;
  const auto [end, error] = fast_float::from_chars(first, last, found);
  if (error != std::errc()) return {end, error};
  // Before release 4, it gives infinity or 0 for what is out of range, and no error.
  if (found == 0 || std::isinf(found)) {
    const std::string_view text(first, static_cast<std::size_t>(end - first));
    if (text.find_first_of("123456789") < text.find_first_of("eE"))
      return {end, std::errc::result_out_of_range};
  }
  value = found;
  return {end, error};
}

}  // namespace lowroad

#endif
