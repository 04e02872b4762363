// Any bytes read as a grid or fail with a message.

#include "io/grid/readers.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  for (const std::string_view start :
       {"north: ", "south: 0\neast: 3\nwest: 0\nrows: 2\ncols: 2\nnorth: "}) {
    const std::string file = fuzz::after(start, bytes);
    if (is_grass_ascii(file))
      fuzz::attempt([&] { return fuzz::costs_in(read_grass_ascii("fuzz", file, {})); });
  }
}
