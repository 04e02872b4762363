// A game's "distance to the player" map. One search serves every monster: each has only to step to
// the neighbour with the lowest number.

#include <cmath>
#include <iomanip>
#include <iostream>
#include <lowroad/lowroad.hpp>
#include <vector>

int main() {
  // 1 is floor, 3 is water and 0 is rock.
  const std::vector<unsigned char> level{1, 1, 1, 0, 1,  //
                                         1, 0, 3, 0, 1,  //
                                         1, 0, 1, 1, 1};
  const lowroad::Cell player{0, 0};
  const lowroad::Rules rules{.model = lowroad::Model::entered, .walls = {{0, 0}}};
  const lowroad::Field distances = lowroad::field({level.data(), 3, 5}, player, rules);
  for (int row = 0; row < distances.rows(); ++row) {
    for (int col = 0; col < distances.cols(); ++col) {
      const double distance = distances.at({row, col});
      if (std::isinf(distance)) {
        std::cout << "  #";
      } else {
        std::cout << std::setw(3) << distance;
      }
    }
    std::cout << '\n';
  }
}
