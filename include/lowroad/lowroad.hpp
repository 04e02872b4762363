#pragma once

// The whole public API.

#include "lowroad/error.hpp"
#include "lowroad/field.hpp"
#include "lowroad/globe.hpp"
#include "lowroad/grid.hpp"
#include "lowroad/lanes.hpp"
#include "lowroad/links.hpp"
#include "lowroad/options.hpp"
#include "lowroad/route.hpp"
#include "lowroad/rules.hpp"
#include "lowroad/solver.hpp"
#include "lowroad/terrain.hpp"
