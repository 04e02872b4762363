// Any bytes read as a grid or fail with a message.

#include "io/grid/readers.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  for (const std::string_view start : {"type octile\n", "type octile\nheight 2\nwidth 3\nmap\n"}) {
    const std::string file = fuzz::after(start, bytes);
    fuzz::attempt([&] { return fuzz::costs_in(read_moving_ai_map("fuzz", file, {})); });
  }
}
