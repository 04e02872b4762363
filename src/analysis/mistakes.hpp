#pragma once

#include <span>
#include <string>

#include "analysis/check.hpp"

namespace lowroad {

/// The familiar mistakes that account for a wrong answer, and what is still wrong once they are
/// allowed for, as clauses that each begin with "; ". Empty if none is borne out.
std::string familiar_mistakes(Checker& checker, std::span<const Cell> cells, double stated_total);

}  // namespace lowroad
