#pragma once

#include <string>
#include <variant>
#include <vector>

#include "flags.hpp"
#include "grid_flags.hpp"
#include "lowroad/route.hpp"

namespace lowroad::cli {

/// `--from` and `--from-xy`, or `--to` and `--to-xy`.
class EndFlags {
 public:
  enum class Side : bool { start, goal };

  explicit EndFlags(Side side) : side_(side) {}

  void declare(Flags& flags);

  [[nodiscard]] bool empty() const { return ends_.empty(); }

  /// The cells of each flag, in order; with no flag, the map's `S` or `E`, or else the corner.
  [[nodiscard]] std::vector<std::vector<Cell>> groups_on(const LoadedGrid& grid) const;
  [[nodiscard]] std::vector<Cell> cells_on(const LoadedGrid& grid) const;

 private:
  using End = std::variant<Cell, Edge, Point>;

  [[nodiscard]] std::string flag() const { return side_ == Side::start ? "--from" : "--to"; }
  [[nodiscard]] std::vector<Cell> cells_of(const End& end, const LoadedGrid& grid) const;
  [[nodiscard]] Cell cell_at(Point point, const LoadedGrid& grid) const;

  Side side_;
  std::vector<End> ends_;
};

std::vector<Source> as_sources(const std::vector<Cell>& cells);

/// Why there is no route, for standard error.
std::string why_no_route(Outcome outcome, const std::vector<Cell>& starts,
                         const std::vector<Cell>& goals, const Rules& rules);

}  // namespace lowroad::cli
