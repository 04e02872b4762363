#pragma once

// The upward pass, which is multifrontal Gaussian elimination under (min, +). Each node gathers its
// own steps and what its children left in a dense matrix over its front, and eliminates its own
// vertices from it. What remains joins its boundary, and goes to its parent.
//
// I. S. Duff and J. K. Reid, "The multifrontal solution of indefinite sparse symmetric linear
// equations", ACM TOMS 9, 1983.

#include "search/hierarchy/dense_arcs.hpp"
#include "search/hierarchy/dissection.hpp"

namespace lowroad {

/// Gives each arc the least weight of a way between its ends through lower vertices alone.
void contract(const Graph& graph, const Dissection& dissection, DenseArcs& arcs, const Pass& pass);

}  // namespace lowroad
