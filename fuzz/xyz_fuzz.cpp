// Any bytes read as a grid or fail with a message.

#include "io/grid/readers.hpp"
#include "io/text/readers.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  for (const std::string_view start : {"", "y,x,z\n", "0 0 1\n1 0 2\n"}) {
    fuzz::attempt([&] { return fuzz::costs_in(read_xyz("fuzz", fuzz::after(start, bytes), {})); });
  }
  fuzz::attempt([&] {
    refuse_xyz("fuzz", bytes, read_text_grid("fuzz", bytes, {}), {});
    return true;
  });
}
