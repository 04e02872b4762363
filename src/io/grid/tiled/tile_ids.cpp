#include <charconv>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "io/common/base64.hpp"
#include "io/common/lines.hpp"
#include "io/common/unpacking.hpp"
#include "io/grid/tiled/parts.hpp"

namespace lowroad::tiled {
namespace {

constexpr std::size_t id_size = 4;

std::vector<std::uint32_t> ids_in_csv(const std::string& file, const Part& part) {
  std::vector<std::uint32_t> ids;
  for (Lines lines(part.text); const auto line = lines.next();) {
    for (std::string_view rest = trimmed(line->text); !rest.empty();) {
      const std::string_view word = rest.substr(0, rest.find(','));
      ids.push_back(to_id(file, part.text_line + line->number - 1, word));
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
  }
  return ids;
}

/// Past `most`, the rest may be left out.
std::vector<std::uint32_t> ids_in_base64(const std::string& file, const Part& part,
                                         std::string_view compression, std::size_t most) try {
  std::string bytes = from_base64(part.text);
  if (!compression.empty()) bytes = decompressed(bytes, compression, most * id_size);
  if (bytes.size() % id_size != 0 && bytes.size() < most * id_size)
    throw Failure("its data ends in the middle of a tile");
  std::vector<std::uint32_t> ids((bytes.size() + id_size - 1) / id_size);
  for (std::size_t at = 0; at < bytes.size(); ++at)
    ids[at / id_size] |= std::uint32_t{static_cast<unsigned char>(bytes[at])} << at % id_size * 8;
  return ids;
} catch (const Failure& failure) {
  throw Failure(file, part.text_line, failure.what());
}

std::vector<std::uint32_t> decoded_ids(const std::string& file, const Part& part,
                                       std::size_t most) {
  if (part.text.empty()) return part.ids;
  const Part& layer = part.is_chunk ? *part.parent : part;
  const std::string_view encoding = layer.field("encoding");
  if (!part.ids.empty()) throw Failure(file, part.text_line, "there is text among its tiles");
  if (encoding == "csv") return ids_in_csv(file, part);
  if (encoding == "base64") return ids_in_base64(file, part, layer.field("compression"), most);
  throw Failure(file, layer.line, "its encoding is " + in_quotes(encoding) + ", not csv or base64");
}

}  // namespace

std::uint32_t to_id(const std::string& file, std::size_t line, std::string_view text) {
  text = trimmed(text);
  if (text.ends_with(".0")) text.remove_suffix(2);  // As a script may write it.
  std::uint32_t id = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), id);
  if (error == std::errc() && end == text.data() + text.size()) return id;
  throw Failure(file, line, in_quotes(text) + " is not a tile's number, from 0 to 4294967295");
}

std::vector<std::uint32_t> ids_of(const std::string& file, const Part& part, std::size_t count) {
  std::vector<std::uint32_t> ids = decoded_ids(file, part, count);
  if (ids.size() == count) return ids;
  throw Failure(file, part.line,
                std::string(part.is_chunk ? "this chunk" : "this layer") + " should have " +
                    counted(count, "tile") + " by its width and height, but has " +
                    (ids.size() > count ? "more" : std::to_string(ids.size())));
}

}  // namespace lowroad::tiled
