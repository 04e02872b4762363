#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace lowroad {

/// All of a tiled TIFF or BigTIFF but its tiles, which are to follow it in order.
class TiffHeader {
 public:
  /// Nothing unless `bytes` are such a file in this machine's byte order, with so many tiles.
  static std::optional<TiffHeader> of(std::string bytes, std::size_t tiles);

  /// The bytes for tiles of these sizes. Nothing if its lists of tiles cannot hold such numbers.
  [[nodiscard]] std::optional<std::string> with_tiles(std::span<const std::size_t> sizes) const;

  [[nodiscard]] std::size_t size() const { return bytes_.size(); }

 private:
  /// Where a list of a number for each tile lies, and how many bytes each has.
  struct List {
    std::size_t place = 0, width = 0;
  };

  std::string bytes_;
  List offsets_, byte_counts_;
};

}  // namespace lowroad
