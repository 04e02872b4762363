#include "graph/spacing.hpp"

#include <string>

#include "graph/rules.hpp"
#include "graph/words.hpp"

namespace lowroad {

Spacing::Spacing(const Rules& rules, std::int32_t rows) : size_(rules.cell_size) {
  require_lengths_for(rules, rows);
  double depth = 0;
  for (const RowLengths& lengths : rules.row_lengths) {
    rows_.push_back({depth, lengths.across});
    depth += lengths.down;
    if (is_usable_length(lengths.across) &&
        (is_usable_length(lengths.down) || std::ssize(rows_) == rows))
      continue;
    refuse("the lengths of row " + std::to_string(rows_.size() - 1) +
           " must be above 0 (from 1e-150 to 1e150)");
  }
}

}  // namespace lowroad
