#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "io/tables/printout.hpp"
#include "lowroad/grid.hpp"

namespace lowroad::printout {

struct PrintedTotal {
  double value = 0;
  /// As `Answer::total_if_grouped`.
  std::optional<double> if_grouped = std::nullopt;
};

/// The number that is most plainly labelled as the total, in the `parts` of `text` that are not
/// cells. A label runs on from one part to the next if they share a line. Fails if there is no such
/// number, or two that differ. A number that could be a side of `size` counts last.
PrintedTotal total_in(const Text& text, std::span<const std::string_view> parts,
                      std::optional<Cell> size);

}  // namespace lowroad::printout
