#pragma once

#include <functional>

#include "job/memory_estimate.hpp"
#include "job/results/results.hpp"

namespace lowroad::job {

/// Where a part of the answer goes: to a file, back in the `Result`, or nowhere.
struct Destination {
  /// "-" is standard output.
  std::string path = {};
  bool is_returned = false;

  explicit operator bool() const { return is_returned || !path.empty(); }
};

struct Destinations {
  /// The route, the totals, the links or the table of coverage.
  Destination main{.is_returned = true};
  /// Of `main`; empty to go by its ending.
  std::string format;
  Destination nearest, directions, mosaic, density, unserved;
  std::string image;
  /// Whether a field's catchments are returned as polygons, or the shapes of a table of coverage.
  bool returns_catchments = false;
  /// Whether links are returned as a cost matrix, which needs no routes, and not as lines.
  bool returns_matrix = false;
  /// Is called just before a route is written, so that a drawing can go above it.
  std::function<void(Outputs&, const Instance&, const Route&)> preview;
};

/// All that a front end fills in, through the options or directly.
struct Job {
  explicit Job(const Context& context) : problem(context) {}

  Problem problem;
  Destinations destinations;
  OutputStyle style;
  MemoryOptions memory;
};

}  // namespace lowroad::job
