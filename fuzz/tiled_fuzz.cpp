// Any bytes read as a Tiled map or fail with a message, alone or as some part of a good one.

#include <array>

#include "io/grid/tiled/tiled_map.hpp"
#include "reading.hpp"

using namespace lowroad;

namespace {

struct Frame {
  InputFormat format;
  std::string_view before, after;
};

constexpr std::array frames{
    Frame{InputFormat::tmx, "", ""}, Frame{InputFormat::tmj, "", ""},
    Frame{InputFormat::tmx, R"(<map orientation="orthogonal" width="2" height="1"><layer><data )",
          "</data></layer></map>"},
    Frame{InputFormat::tmx,
          R"(<map orientation="orthogonal"><layer><data encoding="csv"><chunk x="0" y="0" )"
          R"(width="1" height="1">1</chunk><chunk width="2" height="1" )",
          "</chunk></data></layer></map>"},
    Frame{InputFormat::tmj,
          R"({"orientation":"orthogonal","width":2,"height":1,"layers":[{"type":"tilelayer",)",
          "}]}"}};

}  // namespace

LOWROAD_FUZZ(bytes) {
  if (bytes.empty()) return;
  const Frame& frame = frames[static_cast<unsigned char>(bytes[0]) % frames.size()];
  const std::string text = fuzz::after(frame.before, bytes.substr(1)).append(frame.after);
  fuzz::require(!is_tmx(text, "") || !is_tmj(text, ""));
  Input input("fuzz", text);
  const auto grid = fuzz::attempt([&] { return read_tiled_map(input, frame.format, {}); });
  if (!grid) return;
  const Census census = census_of(costs_of(*grid, "fuzz", {}));
  fuzz::require(census.walls == 0 && census.lowest >= 0 && census.highest < 0x1p28);
}
