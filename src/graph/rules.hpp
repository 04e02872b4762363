#pragma once

#include "lowroad/rules.hpp"

namespace lowroad {

/// The model that `rules` name, or else the default for their moves.
Model model_of(const Rules& rules);

/// Throws `Error` if a rule is out of range or the combination is refused.
void validate(const Rules& rules);

}  // namespace lowroad
