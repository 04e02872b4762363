#pragma once

#include <string_view>
#include <vector>

#include "io/tables/printout.hpp"
#include "io/tables/puzzle.hpp"

namespace lowroad::printout {

struct PrintedCells {
  std::vector<PrintedCell> bracketed;
  /// Pairs of whole numbers with no brackets, which may be anything.
  std::vector<PrintedCell> bare;
  /// Pairs in brackets that are labelled as a size.
  std::vector<std::string_view> sizes;
  /// For each kind of bracket, the first that begins like a cell and is not one.
  std::vector<Token> spoilt;
};

/// The parts of `text` that are outside all of `taken`, which lie in it and may overlap.
std::vector<std::string_view> parts_outside(std::string_view text,
                                            std::vector<std::string_view> taken);

/// Those outside `echo`, which may be empty.
PrintedCells cells_in(std::string_view text, std::string_view echo, const Puzzle& puzzle);

}  // namespace lowroad::printout
