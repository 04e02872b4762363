#pragma once

#include <cstdint>
#include <string>

#include "lowroad/lanes.hpp"
#include "platform/files/output.hpp"

namespace lowroad {

/// Writes the answers for tracks as they come, so that no list of them builds up.
class TrackReport {
 public:
  /// `rules` have their lanes set.
  TrackReport(Output& output, bool json, bool with_jumps, const LaneRules& rules);

  void add(const LaneRoute& route, std::int64_t points);
  void finish();

 private:
  void add_text(const LaneRoute& route);
  void add_json(const LaneRoute& route, std::int64_t points);

  Output& output_;
  bool json_;
  bool with_jumps_;
  std::string before_track_;  // In JSON: the head of the document, and later a comma.
};

}  // namespace lowroad
