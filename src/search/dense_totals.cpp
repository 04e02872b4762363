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

bool DenseTotals::improve(State state, double total) {
  if (total >= at(state)) return false;
  const std::size_t index = ground_->index(state);
  note_written(index);
  if (width_ == Width::wide) {
    wide_.set(index, total);
  } else if (total < narrow_ceiling) {
    view<Width::narrow>().set(index, total);
  } else {
    throw TotalsOutgrown{};
  }
  return true;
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
