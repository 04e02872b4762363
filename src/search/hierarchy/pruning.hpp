#pragma once

// The downward pass. With the true distances known among the vertices above one, most of its arcs
// turn out to be tied or beaten by a way that starts with another. Only the rest are kept, and they
// give the vertex's own distances. This is the "perfect customization" of the paper.

#include "search/hierarchy/dense_arcs.hpp"
#include "search/hierarchy/dissection.hpp"

namespace lowroad {

/// Marks the arcs to keep. Returns how many each vertex has.
Pages<Depth> prune(const Dissection& dissection, DenseArcs& arcs, const Pass& pass);

}  // namespace lowroad
