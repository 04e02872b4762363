#include "base/utf8.hpp"

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

namespace lowroad {

Character first_beyond_ascii(std::string_view text) {
  rapidjson::MemoryStream bytes(text.data(), text.size());
  unsigned code = 0;
  if (rapidjson::UTF8<>::Decode(bytes, &code)) return {code, bytes.Tell(), true};
  return {static_cast<unsigned char>(text.front()), 1, false};
}

}  // namespace lowroad
