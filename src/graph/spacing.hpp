#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "lowroad/rules.hpp"

namespace lowroad {

/// How far apart the centres of cells lie, in map units. Where rows differ, the ground is taken to
/// be flat, with the columns as far apart as they are in one row.
class Spacing {
 public:
  /// Throws `Error` if the rules' lengths do not fit so many rows.
  Spacing(const Rules& rules, std::int32_t rows);

  [[nodiscard]] double between_rows(std::int32_t one, std::int32_t other) const {
    return std::abs(rows_.empty() ? (one - other) * size_.height
                                  : rows_[one].depth - rows_[other].depth);
  }
  [[nodiscard]] double between_cols(std::int32_t row) const {
    return rows_.empty() ? size_.width : rows_[row].width;
  }

 private:
  struct Row {
    double depth, width;
  };

  CellSize size_;
  std::vector<Row> rows_;
};

}  // namespace lowroad
