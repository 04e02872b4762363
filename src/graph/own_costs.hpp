#pragma once

#include <cstddef>
#include <optional>

#include "graph/walls.hpp"
#include "platform/pages.hpp"

namespace lowroad {

/// A copy of a grid's values that may be changed. It keeps their type, which searches read fastest,
/// until it is given one that the type cannot hold. Here a wall is always infinity.
class OwnCosts {
 public:
  OwnCosts(const GridView& grid, Walls walls);

  /// Both may change with `make_room_for`.
  [[nodiscard]] const GridView& view() const { return view_; }
  [[nodiscard]] const Walls& walls() const { return walls_; }

  [[nodiscard]] double at(Cell cell) const {
    return walls_.cost_of(read_as_double(view_.type(), address_of(view_, cell)));
  }

  /// Makes it able to hold `value`, which is 0 or more. Among integers, a value that no cell has
  /// may come to stand for a wall. If there is no other way, it widens.
  void make_room_for(double value);
  /// Turns every value into a double, and every wall into infinity.
  void widen();
  /// There is room for `value`.
  void set(Cell cell, double value);

 private:
  [[nodiscard]] bool has_room_for(double value) const;

  Pages<std::byte> memory_;
  GridView view_;
  Walls walls_;
  /// An integer that is higher than any held.
  std::optional<double> spare_;
};

}  // namespace lowroad
