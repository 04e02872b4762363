// The C++ side of call_overhead.py. It reads a 100 x 100 grid of bytes from standard input, and
// prints its total and the least seconds that a call took, as the mean of a batch.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <vector>

#include "lowroad/lowroad.hpp"

int main() {
  constexpr int side = 100;
  constexpr int batches = 20;
  constexpr int calls = 100;
  std::vector<std::uint8_t> rooms(std::size_t{side} * side);
  if (std::fread(rooms.data(), 1, rooms.size(), stdin) != rooms.size()) return 2;
  double total = 0;
  auto least = std::chrono::duration<double>::max();
  for (int batch = 0; batch < batches; ++batch) {
    const auto began = std::chrono::steady_clock::now();
    for (int call = 0; call < calls; ++call)
      total = lowroad::solve({rooms.data(), side, side}).total;
    least = std::min<decltype(least)>(least, std::chrono::steady_clock::now() - began);
  }
  std::printf("%.17g %.9f\n", total, least.count() / calls);
}
