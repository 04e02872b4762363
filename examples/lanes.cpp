// The fewest lane changes on a whole track, and then an endless runner that checks each new piece.

#include <cstdint>
#include <iostream>
#include <lowroad/lowroad.hpp>
#include <vector>

using Manholes = std::vector<std::int32_t>;

int main() {
  for (const lowroad::Jump jump : lowroad::lanes(Manholes{0, 1, 2, 3, 0}).jumps) {
    std::cout << "point " << jump.point << ": lane " << jump.from << " -> " << jump.to << '\n';
  }

  lowroad::Track level({.adjacent = true});
  for (const Manholes& piece : {Manholes{0, 1, 2}, Manholes{3, 0}, Manholes{0, 3, 0}}) {
    lowroad::Track trial = level;
    trial.add(piece);
    std::cout << (trial.blocked_at() ? "dropped a piece\n" : "kept a piece\n");
    if (!trial.blocked_at()) level = trial;
  }
  std::cout << level.points() << " points need " << level.total() << " changes\n";
}
