#pragma once

// Grading other people's answers. Reading one throws a `Failure` that names its file.

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "analysis/check.hpp"
#include "io/write/grade_report.hpp"
#include "platform/files/input.hpp"

namespace lowroad::job {

Grade grade_route(Checker& checker, Input& answer);

/// `totals` are the tracks' own, and infinite for one that is blocked.
Grade grade_lanes(std::span<const double> totals, Input& answer);

/// The sum over the tracks that are not blocked, which stands for a list of totals in a table.
double sum_of_finished(std::span<const double> totals);

/// A grade for each file. One that cannot be read is graded as such, and so is one far longer than
/// an answer with `most_items` cells or numbers, as a program in an endless loop leaves it.
std::vector<Grade> grade_class(std::span<const std::string> paths, std::size_t most_items,
                               const std::function<Grade(Input&)>& grade);

}  // namespace lowroad::job
