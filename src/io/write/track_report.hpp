#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "lowroad/lanes.hpp"
#include "platform/files/output.hpp"

namespace lowroad {

/// Writes the answers for tracks as they come, so that no list of them builds up.
class TrackReport {
 public:
  /// `rules` have their lanes set.
  TrackReport(Output& output, bool json, bool with_jumps, const LaneRules& rules);

  /// `table` is empty, or as `lane_table` gives it.
  void add(const LaneRoute& route, std::int64_t points, std::span<const double> table = {});
  void finish();

 private:
  void add_text(const LaneRoute& route);
  void add_json(const LaneRoute& route, std::int64_t points);
  void add_table(std::span<const double> table, std::size_t points);

  Output& output_;
  bool json_;
  bool with_jumps_;
  std::string before_track_;  // In JSON: the head of the document, and later a comma.
};

}  // namespace lowroad
