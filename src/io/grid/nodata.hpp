#pragma once

#include <cmath>
#include <string>
#include <string_view>

namespace lowroad {

/// A nodata value in text. Programs often round it in the header and not in the cells, or the other
/// way about, or hold one of the two as a float32.
class Nodata {
 public:
  Nodata(double value, std::string_view written);

  [[nodiscard]] double value() const { return value_; }
  /// No cell further from it than this matches.
  [[nodiscard]] double slack() const { return slack_; }
  /// `written` is the cell's text, if that is at hand.
  bool matches(double cell, std::string_view written = {}) {
    return cell == value_ || (std::abs(cell - value_) <= slack_ && is_rounded(cell, written));
  }

 private:
  bool is_rounded(double cell, std::string_view written);

  double value_;
  int digits_;
  double slack_ = 0;
  double last_match_;
};

}  // namespace lowroad
