#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

namespace lowroad {

/// Where the start's row and column are, and then the goal's.
using QueryColumns = std::array<std::size_t, 4>;

/// By headings such as from_row, endCol or r1. Nothing unless all four are named.
std::optional<QueryColumns> query_columns_in(std::span<const std::string_view> headings);

/// Whether four headings say something other than the usual order, or name x and y.
bool names_another_order(std::span<const std::string_view> headings);

}  // namespace lowroad
