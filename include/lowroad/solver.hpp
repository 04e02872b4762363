#pragma once

#include <memory>
#include <span>
#include <vector>

#include "lowroad/route.hpp"

namespace lowroad {

/// One question for `Solver::totals`.
struct Query {
  Cell start;
  Cell goal;
};

/// Answers many queries on one grid under one set of rules, with the same results as `solve`.
///
/// The grid is checked once, and a query then costs only what it touches. Once the work done repays
/// it, the solver prepares the map so that later queries touch less. The costs must outlive the
/// solver and never change. Any number of threads may query one solver at once.
class Solver {
 public:
  /// Throws `Error` for a negative cost that is not a wall, or rules that mean nothing.
  explicit Solver(const GridView& grid, const Rules& rules = {});
  /// A solver that was moved from may only be assigned to or destroyed.
  Solver(Solver&& other) noexcept;
  Solver& operator=(Solver&& other) noexcept;
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  /// As `lowroad::solve`.
  [[nodiscard]] Route solve(std::span<const Source> starts, std::span<const Cell> goals,
                            const Options& options = {}) const;
  [[nodiscard]] Route solve(Cell start, Cell goal, const Options& options = {}) const;

  /// Each query's total, in order; infinite where there is no route. Queries are spread over the
  /// threads, and those that share a start share a search. Throws `Error` before any work if an end
  /// is off the grid, and otherwise as `solve` does.
  [[nodiscard]] std::vector<double> totals(std::span<const Query> queries,
                                           const Options& options = {}) const;

 private:
  class Shared;
  std::unique_ptr<Shared> shared_;
};

}  // namespace lowroad
