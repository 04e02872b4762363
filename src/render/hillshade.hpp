#pragma once

#include "render/overview.hpp"

namespace lowroad {

/// Light from the top left on an overview of heights. It is scaled to the ground's own slopes, so
/// that downs show as well as mountains.
class Hillshade {
 public:
  explicit Hillshade(Overview heights);

  [[nodiscard]] Rgb lit(Cell block, Rgb colour) const;

 private:
  /// How much the block leans toward the light.
  [[nodiscard]] double lean(Cell block) const;

  Overview heights_;
  double steep_ = 0;
};

}  // namespace lowroad
