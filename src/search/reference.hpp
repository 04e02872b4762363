#pragma once

#include <span>

#include "search/task.hpp"

namespace lowroad {

/// Plain binary-heap Dijkstra, which the tests hold every other method to. `totals` start infinite.
void search_by_reference(const Ground& ground, Task& task, std::span<double> totals);

}  // namespace lowroad
