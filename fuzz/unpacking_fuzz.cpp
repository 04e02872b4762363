// Any bytes unpack to little more than was allowed, or fail with a message.

#include "io/common/base64.hpp"
#include "io/common/unpacking.hpp"
#include "reading.hpp"

using namespace lowroad;

namespace {

template <typename Unpack>
void require_at_most(std::size_t most, Unpack unpack) try {
  fuzz::require(unpack().size() <= most);
} catch (const Failure& failure) {
  fuzz::require(escaped(failure.what()) == failure.what());
}

}  // namespace

LOWROAD_FUZZ(bytes) {
  require_at_most(bytes.size() * 3 / 4, [&] { return from_base64(bytes); });
  require_at_most(20'000, [&] { return decompressed(bytes, "zlib", 1000); });
  require_at_most(
      20'000, [&] { return decompressed(fuzz::after("\x28\xB5\x2F\xFD", bytes), "zstd", 1000); });
}
