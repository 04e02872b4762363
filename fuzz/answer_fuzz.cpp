// Any bytes read as an answer with a cell or more and a finite total, or fail with a message.

#include <cmath>

#include "io/tables/answer_reader.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  static constexpr double costs[]{1, 9, infinity, 3};
  const Puzzle puzzle{GridView(costs, 2, 2), [](Cell first, Cell last) {
                        return first == Cell{} && last == Cell{1, 1};
                      }};
  for (const std::string_view start :
       {"", "(0,0)\nTotal danger = ", "Total = 1\nFrom (0,0) to ", "2 2\n1 9\n# 3\n0 0 0 1"}) {
    Input input("fuzz", fuzz::after(start, bytes));
    const auto answer = fuzz::attempt([&] { return read_answer(input, puzzle); });
    fuzz::require(!answer || (!answer->cells.empty() && std::isfinite(answer->total)));
  }
}
