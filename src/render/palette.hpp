#pragma once

// The colours that all pictures share.

#include "render/image.hpp"

namespace lowroad {

inline constexpr Rgb wall_colour{24, 24, 28};
inline constexpr Rgb blank_colour{214, 214, 218};  ///< Open ground that was not reached.
inline constexpr Rgb route_colour{232, 36, 44};
inline constexpr Rgb outline_colour{255, 255, 255};
inline constexpr Rgb start_colour{255, 140, 0};
inline constexpr Rgb goal_colour{226, 40, 200};

/// `from` at a share of 0, and `to` at 1.
Rgb mixed(Rgb from, Rgb to, double share);

/// The viridis scale from light at 0 (cheap) to dark at 1 (dear), so that walls are darker still.
Rgb cost_colour(double share);

}  // namespace lowroad
