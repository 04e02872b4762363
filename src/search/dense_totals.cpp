#include "search/dense_totals.hpp"

namespace lowroad {

DenseTotals::DenseTotals(const Ground& ground, Width width, bool reusable)
    : ground_(&ground),
      width_(width),
      // Past this many writes, clearing everything is as quick as undoing them.
      most_noted_(reusable ? ground.state_count() / 16 + 1 : 0) {
  if (width == Width::narrow) {
    codes_ = Pages<NarrowCode>(ground.state_count());
  } else {
    values_ = Pages<double>(ground.state_count());
    wide_ = {values_.data(), std::bit_cast<std::uint64_t>(infinity)};
  }
}

void DenseTotals::clear() {
  const auto undo = [this](auto values) {
    if (written_.size() == most_noted_) {
      std::fill(values.begin(), values.end(), 0);
    } else {
      for (const std::size_t index : written_) values[index] = 0;
    }
  };
  if (width_ == Width::narrow) {
    undo(codes_.span());
  } else {
    undo(values_.span());
  }
  written_.clear();
}

}  // namespace lowroad
