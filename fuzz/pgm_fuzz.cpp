// Any bytes read as a grid or fail with a message.

#include "io/grid/readers.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  const std::string file = fuzz::after("P", bytes);
  if (is_pgm(file)) fuzz::attempt([&] { return fuzz::costs_in(read_pgm("fuzz", file)); });
}
