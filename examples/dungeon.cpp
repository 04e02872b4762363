// The least dangerous route from the top left of a dungeon to its bottom right.

#include <iostream>
#include <lowroad/lowroad.hpp>
#include <vector>

int main() {
  const std::vector<int> rooms{10, 80, 15, 20,  //
                               5,  60, 10, 90,  //
                               15, 5,  10, 30};
  const lowroad::Route route = lowroad::solve({rooms.data(), 3, 4});
  for (const lowroad::Cell cell : route.cells)
    std::cout << '(' << cell.row << ',' << cell.col << ") ";
  std::cout << "\nTotal danger = " << route.total << '\n';
}
