// Any bytes read as an answer with at least one cell, or fail with a message.

#include "io/tables/readers.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  for (const std::string_view start : {"", "(0,0)\nTotal danger = "}) {
    Input input("fuzz", fuzz::after(start, bytes));
    const auto answer = fuzz::attempt([&] { return read_answer(input); });
    fuzz::require(!answer || !answer->cells.empty());
  }
}
