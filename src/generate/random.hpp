#pragma once

#include <cstdint>
#include <random>

namespace lowroad::generate {

/// Random numbers that are the same on every platform. The standard fixes the engine's output but
/// not that of its distributions.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  /// From 0 to `most`, both included. Scaling 64 bits leaves a bias below 2^-32.
  std::uint32_t up_to(std::uint32_t most) {
    const std::uint64_t bits = engine_();
    const std::uint64_t choices = std::uint64_t{most} + 1;
    const std::uint64_t carry = (bits & 0xFFFF'FFFFU) * choices >> 32U;
    return static_cast<std::uint32_t>(((bits >> 32U) * choices + carry) >> 32U);
  }

  /// From 0 up to but not including 1.
  double fraction() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }

 private:
  std::mt19937_64 engine_;
};

}  // namespace lowroad::generate
