#pragma once

// The forms of a text grid. `read_text_grid` chooses among them.

#include <optional>
#include <string>
#include <string_view>

#include "io/common/grid_file.hpp"
#include "io/text/layout.hpp"

namespace lowroad {

inline constexpr std::string_view openers = "[({";
inline constexpr std::string_view closers = "])}";
/// What ends a cell in brackets.
inline constexpr std::string_view item_ends = "[({])}, \t;";

GridFile read_separated(const std::string& file, const Layout& layout, const Legend& legend);

/// Rows with no separator: a character map, packed digits, or one column of numbers.
GridFile read_packed(const std::string& file, const Layout& layout, const Legend& legend,
                     int digits);

/// Nested lists, as programs print or declare them; nothing if `lines` do not start one.
std::optional<GridFile> read_bracketed(const std::string& file, Lines lines, const Legend& legend,
                                       const ReadOptions& options);

/// If each cell of `lines` is in brackets of its own, as in `[1][9][1]`, a copy of `text`, which
/// they end, with spaces for those brackets.
std::optional<std::string> without_boxes(const std::string& file, std::string_view text,
                                         Lines lines);

/// Throws if `grid` looks like a list of another grid's values, and `options` give it no shape.
void refuse_flat_list(const std::string& file, const GridFile& grid, const ReadOptions& options);

/// Any of the above.
GridFile read_text_grid(const std::string& file, std::string_view text, const ReadOptions& options);

}  // namespace lowroad
