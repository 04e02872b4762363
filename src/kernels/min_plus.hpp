#pragma once

// Rows and matrices under (min, +): the inner loops of a contraction hierarchy. Each sum is of the
// same two numbers on every kernel, and a minimum does not round, so all give the same bits.

#include <cstddef>
#include <cstdint>

#include "kernels/kernel.hpp"

namespace lowroad {

/// Rows are aligned and padded to this many doubles, and a kernel may read and write the padding.
inline constexpr std::size_t row_padding = 8;

constexpr std::size_t padded(std::size_t count) {
  return (count + row_padding - 1) / row_padding * row_padding;
}

/// The most pivots for one call of `eliminate`. Their rows then stay in the cache.
inline constexpr std::size_t most_pivots = 32;

/// The lower triangle of a symmetric matrix of weights, and beside each the tag of what set it.
struct TaggedMatrix {
  double *weights, *tags;
  std::size_t stride;
};

struct IndexRange {
  std::size_t first, end;
};

struct MinPlus {
  /// Lowers each of `rows`, last first, by the ways through the `pivots` that follow it. Where
  /// pivot `k` is the last of those to give a new lowest weight, the tag becomes `first_tag + k`.
  void (*eliminate)(TaggedMatrix matrix, IndexRange rows, IndexRange pivots, double first_tag);

  /// Given a vertex's `count` arcs, padded with infinity, and the distances among their heads, sets
  /// `out` to its own distances. It takes the arcs lightest first, and skips each that those before
  /// it tie or beat. Lists the rest in `kept`, and returns how many they are.
  std::size_t (*prune)(const double* arcs, std::size_t count, const double* distances,
                       std::size_t stride, double* out, std::uint32_t* kept);

  /// Lowers `out` to `offset + row` wherever that is less.
  void (*lower)(double* out, const double* row, double offset, std::size_t count);

  /// The least `a[i] + b[i]`. The padding does not count.
  double (*least_sum)(const double* a, const double* b, std::size_t count);
};

const MinPlus& min_plus_for(Kernel kernel);

}  // namespace lowroad
