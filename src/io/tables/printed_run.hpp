#pragma once

// A route is a run of cells with the same words between each and the next. Cells before and after
// it must be set apart from it, and be its ends, the grid's size, or numbers in a title.

#include <span>
#include <vector>

#include "io/tables/printout.hpp"
#include "io/tables/puzzle.hpp"

namespace lowroad::printout {

struct PrintedRoute {
  std::span<const PrintedCell> cells;
  /// As in "from (0,0) to (2,2)", which is a route only if that is one step.
  bool is_only_named_ends = false;
};

/// The most cells that are passed over before a route, and after it.
inline constexpr std::size_t most_cells_apart = 8;

/// The runs among `cells` that could be the route, the shortest first. The last is all of them.
std::vector<PrintedRoute> runs_among(std::span<const PrintedCell> cells, std::string_view text,
                                     const Puzzle& puzzle, std::span<const Cell> ends);

inline bool is_bracketed(const PrintedCell& cell) {
  return Tokens(cell.text).next().is_mark("([{<");
}

/// `at` is from 0, the text before the first cell, to the number of cells.
inline std::string_view text_before(std::span<const PrintedCell> cells, std::size_t at,
                                    std::string_view text) {
  const std::string_view last = at > 0 ? cells[at - 1].text : text.substr(0, 0);
  return text_between(last.data() + last.size(),
                      at < cells.size() ? cells[at].text.data() : text.data() + text.size());
}

inline bool is_size_of(const Puzzle& puzzle, Cell cell) {
  return puzzle.grid && (cell == Cell{puzzle.grid->rows(), puzzle.grid->cols()} ||
                         cell == Cell{puzzle.grid->cols(), puzzle.grid->rows()});
}

}  // namespace lowroad::printout
