// Any bytes read as one number or more, or fail with a message.

#include <algorithm>
#include <cmath>

#include "io/tables/lane_answer_reader.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  for (const std::string_view start : {"", "Case #1: 2\nCase #"}) {
    Input input("fuzz", fuzz::after(start, bytes));
    const auto numbers = fuzz::attempt([&] { return read_lane_answer(input, 2); });
    if (!numbers) continue;
    fuzz::require(!numbers->empty());
    fuzz::require(std::ranges::none_of(*numbers, [](double number) { return std::isnan(number); }));
  }
}
