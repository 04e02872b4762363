// Any bytes read as an answer with a cell or more and a finite total, or fail with a message.

#include <cmath>

#include "io/tables/readers.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  for (const std::string_view start : {"", "(0,0)\nTotal danger = ", "Total = 1\nFrom (0,0) to "}) {
    Input input("fuzz", fuzz::after(start, bytes));
    const auto answer = fuzz::attempt([&] { return read_answer(input); });
    fuzz::require(!answer || (!answer->cells.empty() && std::isfinite(answer->total)));
  }
}
