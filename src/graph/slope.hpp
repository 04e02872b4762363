#pragma once

// What a step costs on a slope. Its way back shares most of the work, so both are priced at once.

#include <span>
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

  // exp(3.5 s) is 2^n 2^f with f from -1/2 to 1/2. The polynomial for 2^f is good to 4e-16, and its
  // even and odd terms give 2^-f too.
  template <typename Number>
  [[gnu::always_inline]] UpAndDown<Number> at(const Number& steepness) const {
    using N = Number;
    const N power = steepness * N(5.049432643111372);  // 3.5 / ln 2
    const N biased = power + N(exponent_bias);
    const N f = power - (biased - N(exponent_bias));
    const N u = f * f;
    const N even =
        N(1.0) + u * (N(0.24022650695910075) +
                      u * (N(0.009618129107618665) +
                           u * (N(0.00015403530424776529) +
                                u * (N(1.3215451633221434e-06) + u * N(7.070977866508138e-09)))));
    const N odd = f * (N(0.6931471805599462) +
                       u * (N(0.05550410866465167) +
                            u * (N(0.0013333558200794592) +
                                 u * (N(1.5252672924850737e-05) + u * N(1.0205905413765595e-07)))));
    const N up = power_of_two(biased) * (even + odd);
    // Down to 5% it is exp(-3.5 s), for which n is 0. Below, it is exp(-0.35) times the way up.
    return {up, if_less(N(0.05), steepness, up * N(0.7046880897187134), even - odd)};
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
  MaxSlope limits;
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

template <bool Adds, typename Number>
[[gnu::always_inline]] inline Number cost_by_factor(const SlopedStep<Number>& step,
                                                    const Number& factor, double limit) {
  const Number cost = Adds ? step.walked * step.weight + factor * step.metres
                           : (step.ridden + step.walked * factor) * step.weight;
  // A wall times a factor of 0 is NaN, as is a free cell times an infinite one.
  const Number none(infinity);
  return if_less(Number(limit), abs(step.slope), none, if_less(cost, none, cost, none));
}

/// Infinite where a step is too steep or touches a wall.
template <typename C, typename Number>
[[gnu::always_inline]] inline ThereAndBack<Number> costs_on_slope(const C& curve, MaxSlope limits,
                                                                  const SlopedStep<Number>& step) {
  const UpAndDown<Number> factors = curve.at(abs(step.slope));
  const Number up = cost_by_factor<C::adds>(step, factors.up, limits.up);
  const Number down = cost_by_factor<C::adds>(step, factors.down, limits.down);
  // On the level the two are equal.
  const Number level(0.0);
  return {if_less(step.slope, level, down, up), if_less(step.slope, level, up, down)};
}

}  // namespace lowroad
