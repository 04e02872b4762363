#include "kernels/widest_gap.hpp"

#include "kernels/targets.hpp"
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/widest_gap.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lowroad::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

float widest_gap(const float* a, const float* b, std::size_t count) {
  const hn::ScalableTag<float> d;
  auto widest = hn::Zero(d);
  for (std::size_t at = 0; at < count; at += hn::Lanes(d)) {
    widest = hn::Max(widest, hn::AbsDiff(hn::Load(d, a + at), hn::Load(d, b + at)));
  }
  return hn::GetLane(hn::MaxOfLanes(d, widest));
}

}  // namespace lowroad::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lowroad {

WidestGap widest_gap_for(Kernel kernel) { return LOWROAD_FOR_KERNEL(kernel, widest_gap); }

}  // namespace lowroad
#endif
