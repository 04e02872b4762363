#pragma once

// A field whose grid no one process holds. Each call is given the values of one block's window.

#include <span>
#include <vector>

#include "analysis/flood.hpp"
#include "graph/clearance.hpp"
#include "graph/store.hpp"
#include "search/any_angle/rays.hpp"
#include "search/blocks/cutting.hpp"

namespace lowroad {

class PartedField {
 public:
  /// Only the shapes and types of `grid` and of the rules' own grids are used. Throws `Error` if
  /// the rules mean nothing.
  PartedField(const GridView& grid, const Rules& rules, bool toward, Cell block_size);

  [[nodiscard]] const Cutting& cutting() const { return cutting_; }
  [[nodiscard]] const Steps& steps() const { return whole_.steps; }

  /// A block's window, and under `Moves::any()` the cells that its rays depend on.
  [[nodiscard]] Box ground(std::size_t block) const;

  /// That, and the cells whose walls a radius could widen into it.
  [[nodiscard]] Box surroundings(std::size_t block) const;

  /// From the values of those, which cells of the ground it does; empty without a radius. Throws
  /// `Error` for a negative cost.
  [[nodiscard]] LargeVector<std::uint8_t> covered(std::size_t block, const PartValues& near,
                                                  Run& run) const;

  /// Under `Moves::any()`, what takes the place of a block's own sources. It needs the values of
  /// the ground, with its walls widened, and all the sources there, in their order.
  [[nodiscard]] RayedSeeds seeds(std::size_t block, const PartValues& values,
                                 std::span<const Source> sources) const;

  /// One block, with its walls widened.
  struct Block {
    BlockShape shape;
    Graph graph;
    /// Its own, counted from the window's corner.
    std::vector<Source> sources;
  };
  [[nodiscard]] Block block(std::size_t number, const PartValues& values,
                            std::span<const Source> sources, Run& run) const;

  /// As `solve_block`. Returns whether any total changed.
  bool solve(const Block& block, std::span<double> totals, std::span<double> halo, Run& run) const;

  // These are for final totals.

  /// `Field::nearest` for the window, right for the own cells. It adds the `halo` to the totals.
  /// `places` are as in `NumberedSources`.
  static Store<std::uint32_t> label(const Block& block, std::span<const std::size_t> places,
                                    std::span<double> totals, std::span<const double> halo,
                                    std::span<double> label_halo, Run& run);
  /// Throws as `field` would for a total that is too large. `is_whole` is said of all the costs.
  void refuse_too_large(Block block, std::span<double> totals, bool is_whole, Run& run) const;

 private:
  Graph whole_;
  Cutting cutting_;
  std::optional<Clearance> clearance_;
  double limit_;
};

}  // namespace lowroad
