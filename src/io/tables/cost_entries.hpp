#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/common/grid_file.hpp"
#include "io/common/lines.hpp"
#include "io/tables/cost_rules.hpp"

namespace lowroad {

/// Collects a cost table's entries, and settles which counts where they overlap.
class CostEntries {
 public:
  explicit CostEntries(const std::string& name) : table_{.name = name, .is_given = true} {}

  [[nodiscard]] bool is_empty() const {
    return table_.values.empty() && table_.characters.empty() && ranges_.empty();
  }

  /// `key` is a number or one character.
  void add(const Line& line, std::string_view key, double cost);
  void add(const Line& line, const CostRule& rule);
  CostTable finish();

 private:
  struct RankedRange {
    CostRule::Rank rank;
    CostRange range;
    std::size_t line;
  };

  void require_no_overlap() const;

  CostTable table_;
  std::vector<RankedRange> ranges_;
};

}  // namespace lowroad
