// Any bytes read as a grid or fail with a message.

#include "io/grid/readers.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  for (const std::string_view start :
       {"ncols ", "xllcorner 0\nyllcenter 0\ncellsize 1\nnrows 2\nncols "}) {
    const std::string file = fuzz::after(start, bytes);
    if (is_esri_ascii(file))
      fuzz::attempt([&] { return fuzz::costs_in(read_esri_ascii("fuzz", file, {})); });
  }
}
