#include "kernels/min_plus.hpp"

#include <algorithm>
#include <array>

#include "graph/numbers.hpp"

#define LOWROAD_WITH_AVX512
#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/min_plus.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernels/wasm_doubles.hpp"

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> d;
constexpr std::size_t lanes = hn::MaxLanes(d);
using Vector = hn::Vec<decltype(d)>;

HWY_INLINE double least_of(Vector values) { return hn::GetLane(hn::MinOfLanes(d, values)); }

struct Pivot {
  const double* row;
  double offset, tag;
};

// So many vectors of a row stay in registers while all the pivots go by.
template <std::size_t Vectors>
HWY_INLINE void lower_by_pivots(const Pivot* pivots, std::size_t count, std::size_t col,
                                double* weights, double* tags) {
  Vector best[Vectors], tag[Vectors];
  for (std::size_t at = 0; at < Vectors; ++at) {
    best[at] = hn::Load(d, weights + col + at * lanes);
    tag[at] = hn::Load(d, tags + col + at * lanes);
  }
  for (const Pivot* pivot = pivots; pivot != pivots + count; ++pivot) {
    const Vector offset = hn::Set(d, pivot->offset);
    const Vector its_tag = hn::Set(d, pivot->tag);
    for (std::size_t at = 0; at < Vectors; ++at) {
      const Vector through = hn::Add(offset, hn::Load(d, pivot->row + col + at * lanes));
      tag[at] = hn::IfThenElse(hn::Lt(through, best[at]), its_tag, tag[at]);
      best[at] = hn::Min(through, best[at]);
    }
  }
  for (std::size_t at = 0; at < Vectors; ++at) {
    hn::Store(best[at], d, weights + col + at * lanes);
    hn::Store(tag[at], d, tags + col + at * lanes);
  }
}

void eliminate(TaggedMatrix matrix, IndexRange rows, IndexRange pivots, double first_tag) {
  std::array<Pivot, most_pivots> joined;
  for (std::size_t row = rows.end; row-- > rows.first;) {
    std::size_t count = 0;
    for (std::size_t pivot = pivots.end; pivot-- > std::max(pivots.first, row + 1);) {
      const double* const from = matrix.weights + pivot * matrix.stride;
      joined[count] = {from, from[row], first_tag + static_cast<std::int32_t>(pivot)};
      count += static_cast<std::size_t>(from[row] < infinity);
    }
    if (count == 0) continue;
    double* const weights = matrix.weights + row * matrix.stride;
    double* const tags = matrix.tags + row * matrix.stride;
    std::size_t col = 0;
    for (; col + 3 * lanes < row; col += 4 * lanes)
      lower_by_pivots<4>(joined.data(), count, col, weights, tags);
    for (; col < row; col += lanes) lower_by_pivots<1>(joined.data(), count, col, weights, tags);
  }
}

// The arcs that are lighter than any way so far, and infinity for the rest.
HWY_INLINE Vector undominated(Vector arcs, Vector best) {
  return hn::IfThenElse(hn::Lt(arcs, best), arcs, hn::Set(d, infinity));
}

std::size_t prune(const double* arcs, std::size_t count, const double* distances,
                  std::size_t stride, double* out, std::uint32_t* kept) {
  Vector lightest = hn::Set(d, infinity);
  for (std::size_t at = 0; at < count; at += lanes) {
    hn::Store(hn::Set(d, infinity), d, out + at);
    lightest = hn::Min(lightest, hn::Load(d, arcs + at));
  }
  std::size_t taken = 0;
  for (double weight = least_of(lightest); weight < infinity; weight = least_of(lightest)) {
    const Vector offset = hn::Set(d, weight);
    std::size_t head = 0;
    for (;; head += lanes) {
      const auto is_it =
          hn::Eq(undominated(hn::Load(d, arcs + head), hn::Load(d, out + head)), offset);
      if (hn::AllFalse(d, is_it)) continue;
      head += static_cast<std::size_t>(hn::FindFirstTrue(d, is_it));
      break;
    }
    kept[taken++] = static_cast<std::uint32_t>(head);
    const double* const onward = distances + head * stride;
    lightest = hn::Set(d, infinity);
    for (std::size_t at = 0; at < count; at += lanes) {
      const Vector best = hn::Min(hn::Load(d, out + at), hn::Add(offset, hn::Load(d, onward + at)));
      hn::Store(best, d, out + at);
      lightest = hn::Min(lightest, undominated(hn::Load(d, arcs + at), best));
    }
  }
  return taken;
}

void lower(double* out, const double* row, double offset, std::size_t count) {
  const Vector added = hn::Set(d, offset);
  for (std::size_t at = 0; at < count; at += lanes)
    hn::Store(hn::Min(hn::Load(d, out + at), hn::Add(added, hn::Load(d, row + at))), d, out + at);
}

double least_sum(const double* a, const double* b, std::size_t count) {
  Vector least = hn::Set(d, infinity);
  std::size_t at = 0;
  for (; at + lanes <= count; at += lanes)
    least = hn::Min(least, hn::Add(hn::Load(d, a + at), hn::Load(d, b + at)));
  if (at < count) {
    const Vector last = hn::Add(hn::Load(d, a + at), hn::Load(d, b + at));
    least = hn::Min(least, hn::IfThenElse(hn::FirstN(d, count - at), last, least));
  }
  return least_of(least);
}

}  // namespace

constexpr MinPlus min_plus{eliminate, prune, lower, least_sum};

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lowroad {

const MinPlus& min_plus_for(Kernel kernel) { return *LOWROAD_FOR_KERNEL(kernel, min_plus); }

}  // namespace lowroad
#endif
