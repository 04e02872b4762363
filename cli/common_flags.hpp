#pragma once

// The flags that most commands share.

#include <chrono>
#include <string>
#include <vector>

#include "flags.hpp"
#include "lowroad/options.hpp"

namespace lowroad::cli {

/// `-o` and `--format`.
class OutputFlags {
 public:
  /// The first of `formats` is the default. With none, there is no `--format`.
  void declare(Flags& flags, std::vector<std::string> formats = {});

  /// "-" for standard output.
  [[nodiscard]] const std::string& path() const { return path_; }
  /// `--format`, or else the format that the output's ending names, or else the default.
  [[nodiscard]] const std::string& format() const;

 private:
  std::string path_ = "-";
  std::vector<std::string> formats_;
  mutable std::string format_;  // Chosen once, so that any note comes once.
};

/// The one of `formats` that the ending of `path` names, or else the first, with a note if the
/// ending names some other format.
std::string format_by_ending(const std::string& path, const std::vector<std::string>& formats);

/// `--threads` and `--stats`.
struct RunFlags {
  void declare(Flags& flags);
  /// With `--stats`, writes the line of JSON that ends standard error.
  void print_stats(const Stats& run, double read_seconds, double solve_seconds) const;

  int threads = 0;
  bool stats = false;
};

class Stopwatch {
 public:
  /// The seconds since the last call, or since it was made.
  double lap();

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace lowroad::cli
