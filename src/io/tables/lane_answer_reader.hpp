#pragma once

#include <cstddef>
#include <vector>

#include "platform/files/input.hpp"

namespace lowroad {

/// Finds the numbers in what a program printed; infinity stands for "blocked". Of the ways to read
/// it, prefers one that gives a number for each of the `tracks`.
std::vector<double> read_lane_answer(Input& input, std::size_t tracks);

}  // namespace lowroad
