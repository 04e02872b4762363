#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "core/pages.hpp"
#include "kernels/tiles.hpp"

namespace lowroad {

/// Thrown when narrow totals reach their ceiling; the search then starts again with wide ones.
struct TotalsOutgrown {};

/// Direct access to totals of one width, for inner loops.
template <Width width>
struct TotalsView;

template <>
struct TotalsView<Width::narrow> {
  NarrowCode* codes;

  /// Unreached is a number too, above the ceiling.
  [[nodiscard]] double ceiling_or_total(std::size_t index) const { return ~codes[index]; }
  void set(std::size_t index, double total) const {
    codes[index] = ~static_cast<NarrowCode>(total);
  }
};

template <>
struct TotalsView<Width::wide> {
  double* values;
  /// The bits of infinity where zeroed memory stands for unreached; none in a field's plain
  /// doubles.
  std::uint64_t flip;

  [[nodiscard]] double ceiling_or_total(std::size_t index) const { return flipped(values[index]); }
  void set(std::size_t index, double total) const { values[index] = flipped(total); }

 private:
  [[nodiscard]] double flipped(double value) const {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) ^ flip);
  }
};

/// A total for every state, laid out as `Ground::index` says.
class DenseTotals {
 public:
  /// All unreached, in memory that costs nothing until the search arrives. If `reusable`, it keeps
  /// track of what `clear` must undo.
  DenseTotals(const Ground& ground, Width width, bool reusable);
  /// Works in a field's own memory, as it stands.
  DenseTotals(const Ground& ground, double* field) : ground_(&ground), wide_{field, 0} {}

  [[nodiscard]] Width width() const { return width_; }

  template <Width width>
  [[nodiscard]] TotalsView<width> view() const {
    if constexpr (width == Width::narrow) {
      return {codes_.data()};
    } else {
      return wide_;
    }
  }

  [[nodiscard]] double at(State state) const {
    const std::size_t index = ground_->index(state);
    return width_ == Width::narrow ? total_of(codes_[index]) : wide_.ceiling_or_total(index);
  }

  [[nodiscard]] const void* address_of(State state) const {
    const std::size_t index = ground_->index(state);
    return width_ == Width::narrow ? static_cast<const void*>(&codes_[index])
                                   : wide_.values + index;
  }

  /// Takes `total` if it is the better one, and says whether it was.
  bool improve(State state, double total) {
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

  /// To be told of each index written through a view.
  void note_written(std::size_t index) {
    if (written_.size() < most_noted_) written_.push_back(index);
  }
  [[nodiscard]] bool is_reusable() const { return most_noted_ != 0; }

  void clear();

 private:
  const Ground* ground_;
  Width width_ = Width::wide;
  Pages<NarrowCode> codes_;
  Pages<double> values_;
  TotalsView<Width::wide> wide_{};
  std::vector<std::size_t> written_;
  std::size_t most_noted_ = 0;
};

}  // namespace lowroad
