#pragma once

#include <array>
#include <map>
#include <optional>
#include <string_view>

#include "io/grid_file.hpp"

namespace lowroad {

/// What each character of a map costs: its usual cost, unless the walls or the table say otherwise.
class Legend {
 public:
  enum class Style : bool { plain, moving_ai };

  explicit Legend(const ReadOptions& options, Style style = Style::plain);

  /// Infinite for a wall; nothing for a character that has no cost.
  [[nodiscard]] std::optional<double> cost_of(char32_t code) const {
    if (code < ascii_.size()) return ascii_[code];
    const auto entry = others_.find(code);
    return entry != others_.end() ? std::optional(entry->second) : std::nullopt;
  }

  /// Whether every character of `text` has a cost.
  [[nodiscard]] bool covers(std::string_view text) const;
  /// Whether each digit costs itself.
  [[nodiscard]] bool keeps_digits() const;

 private:
  std::array<std::optional<double>, 128> ascii_{};
  std::map<char32_t, double> others_;
};

}  // namespace lowroad
