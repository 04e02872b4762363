#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/grid_builder.hpp"
#include "io/lines.hpp"
#include "io/text/legend.hpp"

namespace lowroad {

/// Collects a text grid row by row, and keeps it rectangular.
class Rows {
 public:
  explicit Rows(const std::string& file) : file_(file), cells_(file) {}

  [[nodiscard]] const std::string& file() const { return file_; }
  GridBuilder& cells() { return cells_; }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t width() const { return width_; }
  /// How many cells the unfinished row has.
  [[nodiscard]] std::size_t column() const { return cells_.size() - count_ * width_; }

  /// Adds each character of `text` as a cell, and notes where `S` and `E` are.
  void add_characters(std::string_view text, std::size_t line, const Legend& legend);
  /// Throws if the row is ragged; `advice` then ends the message.
  void end_row(std::size_t line, std::string_view advice = {});

  GridFile finish(std::string format);

 private:
  std::string file_;
  GridBuilder cells_;
  std::size_t count_ = 0;
  std::size_t width_ = 0;
  std::size_t first_line_ = 0;
  std::vector<Cell> starts_;
  std::vector<Cell> goals_;
  bool holds_costs_ = false;
};

/// Says why `text` is not a cell, to follow "cell 3".
std::string why_not_a_cell(std::string_view text);

}  // namespace lowroad
