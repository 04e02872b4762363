// Any bytes are refused, or are a header whose lists of tiles lie inside it.

#include <vector>

#include "io/common/tiff_header.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  for (const std::size_t tiles : {1, 2, 5}) {
    const auto header = TiffHeader::of(std::string(bytes), tiles);
    if (!header) continue;
    const auto filled = header->with_tiles(std::vector<std::size_t>(tiles, 512));
    fuzz::require(!filled || filled->size() == bytes.size());
  }
}
