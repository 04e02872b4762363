#pragma once

// What a step costs on a slope. Its way back shares most of the work, so both are priced at once.

#include <array>
#include <optional>
#include <span>
#include <type_traits>
#include <variant>
#include <vector>

#include "base/arctangent.hpp"
#include "graph/prices/contract.hpp"

namespace lowroad {

/// A slope is a rounded quotient, so one that equals a limit on paper may pass it by this share.
inline constexpr double slope_slack = 1 + 0x1p-40;

template <typename Number>
struct ThereAndBack {
  Number there, back;
};

/// A curve's factors come in two halves, `begun` and `finished`, so that a kernel can take a whole
/// row through each. The opposite slope swaps them exactly.
template <typename C, typename Number>
[[gnu::always_inline]] inline ThereAndBack<Number> factors_at(const C& curve, const Number& slope) {
  return curve.finished(curve.begun(slope));
}

/// The factors multiply a step's cost, unless the curve `adds` them for each metre. Its `bounds` on
/// them hold up to a steepness.
namespace curves {

/// For a curve whose first half gives the factors.
struct Short {
  template <typename Number>
  [[gnu::always_inline]] static ThereAndBack<Number> finished(const std::array<Number, 2>& both) {
    return {both[0], both[1]};
  }
};

struct Level : Short {
  static constexpr bool adds = false;

  template <typename Number>
  [[gnu::always_inline]] std::array<Number, 2> begun(const Number& /*slope*/) const {
    return {Number(1.0), Number(1.0)};
  }
  [[nodiscard]] Bounds bounds(double /*steepest*/) const { return {1, 1}; }
};

struct Tobler {
  static constexpr bool adds = false;
  /// A little past this the factor is too large for a double.
  static constexpr double steepest_step = 200;
  static constexpr double powers_of_two_a_slope = 5.049432643111372;  // 3.5 / ln 2

  // exp(3.5 s) is 2^n 2^f with f from -1/2 to 1/2, and 2^f is (even + odd) / (even - odd) to within
  // 4e-16. The terms fit tanh(f ln 2 / 2) = odd / even at Chebyshev's points.
  template <typename Number>
  [[gnu::always_inline]] std::array<Number, 3> begun(const Number& slope) const {
    using N = Number;
    const N power = slope * N(powers_of_two_a_slope);
    const N biased = power + N(rounding_bias);
    const N f = power - (biased - N(rounding_bias));
    const N u = f * f;
    const N even = (u + N(233.1777519752325)) * u + N(4368.078795177389);
    const N odd =
        f * ((N(0.023094399453830353) * u + N(20.2016706494636)) * u + N(1513.860750670445));
    return {even + odd, even - odd, biased};
  }
  template <typename Number>
  [[gnu::always_inline]] static ThereAndBack<Number> finished(const std::array<Number, 3>& parts) {
    const auto& [sum, difference, biased] = parts;
    const Number rising = scaled<1>(sum / difference, biased);
    const Number falling = scaled<-1>(difference / sum, biased);
    const Number past_the_easiest(0.7046880897187134);  // exp(-0.35)
    return {max(rising, falling * past_the_easiest), max(falling, rising * past_the_easiest)};
  }
  [[nodiscard]] Bounds bounds(double steepest) const {
    return {factors_at(*this, 0.05).back, factors_at(*this, steepest).there};
  }
};

struct Naismith : Short {
  static constexpr bool adds = true;
  static constexpr double steepest_easy_descent = 0.2125 * slope_slack;

  template <typename N>
  [[gnu::always_inline]] static N pace(const N& rise) {
    const N descent = rise * N(1.9998);
    return if_less(rise, N(-steepest_easy_descent), N(0.72) - descent,
                   N(0.72) + max(rise * N(6.0), descent));
  }
  template <typename Number>
  [[gnu::always_inline]] std::array<Number, 2> begun(const Number& slope) const {
    return {pace(slope), pace(Number(0.0) - slope)};
  }
  [[nodiscard]] Bounds bounds(double steepest) const {
    return {factors_at(*this, steepest_easy_descent).back, factors_at(*this, steepest).there};
  }
};

class Table : public Short {
 public:
  static constexpr bool adds = false;

  /// The rows are as `Rules::slope_factors` says.
  explicit Table(std::span<const SlopeFactor> given, bool by_angle = false);

  template <typename Number>
  [[gnu::always_inline]] std::array<Number, 2> begun(const Number& rise) const {
    const Number slope = by_angle_ ? each(rise, [](double one) { return arctangent(one); }) : rise;
    const Number back = Number(0.0) - slope;
    if (pieces_.size() > most_scanned) return {each(slope, *this), each(back, *this)};
    return {by_scanning(slope), by_scanning(back)};
  }
  [[nodiscard]] Bounds bounds(double /*steepest*/) const { return factors_; }

  /// Infinite beyond the rows.
  double operator()(double slope) const {
    // Neighbouring steps fall in different rows, so the search has no branch.
    const Piece<double>* piece = pieces_.data();
    for (std::size_t left = pieces_.size(); left > 1; left -= left / 2) {
      piece += left / 2 * static_cast<std::size_t>(piece[left / 2].slope <= slope);
    }
    return along(*piece, slope);
  }

 private:
  /// Past this many rows, a search in each lane beats a scan in all of them.
  static constexpr std::size_t most_scanned = 32;

  template <typename Number>
  struct Piece {
    Number slope, factor, gradient;
  };

  template <typename N>
  [[gnu::always_inline]] N by_scanning(const N& slope) const {
    Piece<N> found{N(pieces_[0].slope), N(pieces_[0].factor), N(pieces_[0].gradient)};
    for (const Piece<double>& piece : std::span(pieces_).subspan(1)) {
      const N from(piece.slope);
      found = {if_less(slope, from, found.slope, from),
               if_less(slope, from, found.factor, N(piece.factor)),
               if_less(slope, from, found.gradient, N(piece.gradient))};
    }
    return along(found, slope);
  }

  template <typename N>
  [[gnu::always_inline]] N along(const Piece<N>& piece, const N& slope) const {
    const N factor = piece.factor + (slope - piece.slope) * piece.gradient;
    // Rounding must not carry it past the bounds.
    const N most(factors_.most);
    const N held = max(if_less(factor, most, factor, most), N(factors_.least));
    const N none(infinity);
    return if_less(slope, N(slopes_.least), none, if_less(N(slopes_.most), slope, none, held));
  }

  std::vector<Piece<double>> pieces_;
  Bounds slopes_, factors_;
  bool by_angle_;  // Then every slope here is an angle.
};

}  // namespace curves

/// The factor one way alone, for what is only an estimate. Tobler's then takes a third of the work,
/// and is up to 0.02% too high.
template <typename C, typename N>
[[gnu::always_inline]] inline N rough_factor_at(const C& curve, const N& slope) {
  if constexpr (std::is_same_v<C, curves::Tobler>) {
    const N power = (abs(slope + N(0.05)) - N(0.05)) * N(C::powers_of_two_a_slope);
    const N biased = power + N(rounding_bias);
    const N f = power - (biased - N(rounding_bias));
    return scaled<1>(((N(0.05517581) * f + N(0.2426293)) * f + N(0.693313)) * f + N(1.0000031),
                     biased);
  } else {
    return factors_at(curve, slope).there;
  }
}

using Curve = std::variant<curves::Level, curves::Tobler, curves::Naismith, curves::Table>;

/// The curve and the limits that valid rules ask for.
struct SlopeRule {
  explicit SlopeRule(const Rules& rules);

  Curve curve;
  /// The least steepness that is forbidden.
  MaxSlope too_steep;
  /// The same for each half of a knight's step, so that none jumps a ridge. Only a limit that the
  /// user set has it: the max slope, or the ends of a table.
  std::optional<MaxSlope> too_steep_half;
  /// A little below the least that a cell's cost is multiplied by, and that is added for a metre.
  double least_factor, least_per_metre;
};

template <typename Number>
struct SlopedStep {
  /// The sums of the touched cells whose cost the factor multiplies, and of the rest.
  Number walked, ridden;
  Number weight;  ///< As in `StepCosts`.
  Number metres;
};

/// The cost of a step that is not too steep, under a `C`. Infinite if it touches a wall.
template <typename C, bool MayRide = true, typename Number>
[[gnu::always_inline]] inline Number cost_by_factor(const SlopedStep<Number>& step,
                                                    const Number& factor) {
  const Number walk = step.walked * step.weight;
  if constexpr (C::adds) return walk + step.metres * factor;
  const Number cost = MayRide ? step.ridden * step.weight + walk * factor : walk * factor;
  const Number none(infinity);
  // In a table, a wall may meet a factor of 0 or a free cell an infinite one, which makes NaN.
  return std::is_same_v<C, curves::Table> ? if_less(cost, none, cost, none) : cost;
}

}  // namespace lowroad
