#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "io/tables/printed_cells.hpp"
#include "io/tables/printed_run.hpp"

namespace lowroad::printout {

class RouteFinder {
 public:
  /// Passes over `echo`. Fails if the text has no cell.
  RouteFinder(const Text& text, std::string_view echo, const Puzzle& puzzle);

  /// One or more, the likeliest first. They point into this.
  [[nodiscard]] std::vector<PrintedRoute> routes() const;
  /// Where its total may be. Fails if the route has a broken cell, or is not all of a piece.
  [[nodiscard]] std::vector<std::string_view> text_around(const PrintedRoute& route) const;

 private:
  void find_ends();
  [[nodiscard]] std::span<const PrintedCell> in_usual_brackets() const;
  [[nodiscard]] bool may_be_bare() const;
  [[nodiscard]] bool is_end(Cell cell) const;

  const Text& text_;
  std::string_view echo_;
  const Puzzle& puzzle_;
  PrintedCells cells_;
  /// The question's starts and goals, as far as the text or the grid's corners show them.
  std::vector<Cell> ends_;
};

}  // namespace lowroad::printout
