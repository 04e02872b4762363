#pragma once

// What both forms of a Tiled map are parsed into. Tilesets, objects and properties are left out.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lowroad::tiled {

/// The map, a layer of any type, or a chunk of an infinite map's layer.
struct Part {
  const Part* parent = nullptr;
  std::size_t line = 0;
  /// Its attributes, with those of its data. As in JSON, a layer's `type` says what it holds.
  std::map<std::string, std::string, std::less<>> fields = {};
  bool is_chunk = false;
  /// Its tiles are listed in `ids`, or else encoded in `text`, which starts on `text_line`.
  std::vector<std::uint32_t> ids = {};
  std::string text = {};
  std::size_t text_line = 0;

  /// Empty if it has none.
  [[nodiscard]] std::string_view field(std::string_view name) const {
    const auto found = fields.find(name);
    return found == fields.end() ? std::string_view() : found->second;
  }
};

/// In the file's order, so the map is first.
using Parts = std::deque<Part>;

/// Of elements, or of arrays and objects.
inline constexpr std::size_t deepest_nesting = 200;

Parts parse_tmx(const std::string& file, std::string_view text);
Parts parse_tmj(const std::string& file, std::string_view text);

/// A tile's number with its flip bits. Throws unless `text` is one.
std::uint32_t to_id(const std::string& file, std::size_t line, std::string_view text);

/// The `count` ids of a layer or a chunk. Throws if it has more or fewer.
std::vector<std::uint32_t> ids_of(const std::string& file, const Part& part, std::size_t count);

}  // namespace lowroad::tiled
