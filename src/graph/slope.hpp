#pragma once

// What a step costs on a slope. Its way back shares most of the work, so both are priced at once.

#include <span>
#include <type_traits>
#include <variant>
#include <vector>

#include "graph/prices/contract.hpp"

namespace lowroad {

/// A slope is a rounded quotient, so one that equals a limit on paper may pass it by this share.
inline constexpr double slope_slack = 1 + 0x1p-40;

template <typename Number>
struct UpAndDown {
  Number up, down;
};

/// A curve gives its factors `at` a steepness, and `bounds` on them up to one. The factors multiply
/// a step's cost, unless the curve `adds` them for each metre.
namespace curves {

struct Level {
  static constexpr bool adds = false;

  template <typename Number>
  [[gnu::always_inline]] UpAndDown<Number> at(const Number& /*steepness*/) const {
    return {Number(1.0), Number(1.0)};
  }
  [[nodiscard]] Bounds bounds(double /*steepest*/) const { return {1, 1}; }
};

struct Tobler {
  static constexpr bool adds = false;
  /// A little past this the factor is too large for a double.
  static constexpr double steepest_step = 200;

  // exp(3.5 s) is 2^n 2^f with f from -1/2 to 1/2, and 2^f is (even + odd) / (even - odd) to within
  // 4e-16. The terms fit tanh(f ln 2 / 2) = odd / even at Chebyshev's points.
  template <typename Number>
  [[gnu::always_inline]] UpAndDown<Number> at(const Number& steepness) const {
    using N = Number;
    const N power = steepness * N(5.049432643111372);  // 3.5 / ln 2
    const N biased = power + N(exponent_bias);
    const N f = power - (biased - N(exponent_bias));
    const N u = f * f;
    const N even = (u + N(233.1777519752325)) * u + N(4368.078795177389);
    const N odd =
        f * ((N(0.023094399453830353) * u + N(20.2016706494636)) * u + N(1513.860750670445));
    const N up = power_of_two(biased) * ((even + odd) / (even - odd));
    // Down to 5% it is exp(-3.5 s), for which n is 0. Below, it is exp(-0.35) times the way up.
    return {up,
            if_less(N(0.05), steepness, up * N(0.7046880897187134), (even - odd) / (even + odd))};
  }
  [[nodiscard]] Bounds bounds(double steepest) const { return {at(0.05).down, at(steepest).up}; }
};

struct Naismith {
  static constexpr bool adds = true;
  static constexpr double steepest_easy_descent = 0.2125 * slope_slack;

  template <typename Number>
  [[gnu::always_inline]] UpAndDown<Number> at(const Number& steepness) const {
    using N = Number;
    const N descent = steepness * N(1.9998);
    return {N(0.72) + steepness * N(6.0),
            if_less(N(steepest_easy_descent), steepness, N(0.72) + descent, N(0.72) - descent)};
  }
  [[nodiscard]] Bounds bounds(double steepest) const {
    return {at(steepest_easy_descent).down, at(steepest).up};
  }
};

class Table {
 public:
  static constexpr bool adds = false;

  /// `rows` are as `Rules::slope_factors` says.
  explicit Table(std::span<const SlopeFactor> rows);

  template <typename Number>
  [[gnu::always_inline]] UpAndDown<Number> at(const Number& steepness) const {
    return {each(steepness, *this), each(Number(0.0) - steepness, *this)};
  }
  [[nodiscard]] Bounds bounds(double /*steepest*/) const { return factors_; }

  /// Infinite beyond the rows.
  double operator()(double slope) const {
    // Neighbouring steps fall in different rows, so the search has no branch.
    const Piece* piece = pieces_.data();
    for (std::size_t left = pieces_.size(); left > 1; left -= left / 2) {
      piece += left / 2 * static_cast<std::size_t>(piece[left / 2].from.slope <= slope);
    }
    const double factor = piece->from.factor + (slope - piece->from.slope) * piece->gradient;
    const double held = std::min(std::max(factor, piece->factors.least), piece->factors.most);
    return slope >= slopes_.least && slope <= slopes_.most ? held : infinity;
  }

 private:
  struct Piece {
    SlopeFactor from;
    double gradient;
    Bounds factors;
  };

  std::vector<Piece> pieces_;
  Bounds slopes_, factors_;
};

}  // namespace curves

using Curve = std::variant<curves::Level, curves::Tobler, curves::Naismith, curves::Table>;

/// The curve and the limits that valid rules ask for.
struct SlopeRule {
  explicit SlopeRule(const Rules& rules);

  Curve curve;
  /// The least steepness that is forbidden.
  MaxSlope too_steep;
  /// A little below the least that a cell's cost is multiplied by, and that is added for a metre.
  double least_factor, least_per_metre;
};

template <typename Number>
struct SlopedStep {
  Number slope;
  /// The sums of the touched cells whose cost the factor multiplies, and of the rest.
  Number walked, ridden;
  Number weight;  ///< As in `StepCosts`.
  Number metres;
};

template <typename Number>
struct ThereAndBack {
  Number there, back;
};

template <typename C, typename Number>
[[gnu::always_inline]] inline Number cost_by_factor(const SlopedStep<Number>& step,
                                                    const Number& factor, double too_steep) {
  const Number walk = step.walked * step.weight;
  const Number cost =
      C::adds ? walk + step.metres * factor : step.ridden * step.weight + walk * factor;
  const Number none(infinity);
  // In a table, a wall may meet a factor of 0 or a free cell an infinite one, which makes NaN.
  const Number known = std::is_same_v<C, curves::Table> ? if_less(cost, none, cost, none) : cost;
  return if_less(abs(step.slope), Number(too_steep), known, none);
}

/// `factors` are those of a `C` at the step's steepness. Infinite where a step is too steep or
/// touches a wall.
template <typename C, typename Number>
[[gnu::always_inline]] inline ThereAndBack<Number> costs_on_slope(const UpAndDown<Number>& factors,
                                                                  MaxSlope too_steep,
                                                                  const SlopedStep<Number>& step) {
  const Number up = cost_by_factor<C>(step, factors.up, too_steep.up);
  const Number down = cost_by_factor<C>(step, factors.down, too_steep.down);
  // On the level the two are equal.
  const Number level(0.0);
  return {if_less(step.slope, level, down, up), if_less(step.slope, level, up, down)};
}

}  // namespace lowroad
