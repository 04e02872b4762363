#pragma once

// A benchmark that is a ratio: lowroad and a baseline on one job, whose answers must agree.

#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace lowroad::bench {

/// Does the job once. The function that it returns gives the answer, and is not timed.
using Contestant = std::function<std::function<std::vector<double>()>()>;

using Contestants = std::pair<Contestant, Contestant>;

/// `make` gives the baseline and then lowroad. It is called only if the contest is run. `tolerance`
/// is how far apart, relatively, their answers may be.
void add_contest(const std::string& name, const std::string& baseline_name,
                 std::function<Contestants()> make, double tolerance = 0);

/// Runs Google Benchmark, then prints each contest's ratio of best times. Returns the exit status,
/// which is a failure if any answers differ.
int run_contests(int argc, char** argv);

}  // namespace lowroad::bench
