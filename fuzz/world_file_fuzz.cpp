// Any bytes give cells with an area, or fail with a message.

#include "io/grid/readers.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  Input input("fuzz", std::string(bytes));
  const auto place = fuzz::attempt([&] { return read_world_file(input); });
  fuzz::require(!place || place->is_usable());
}
