// Any bytes either read as tracks that the solver takes, or fail with a message. Text that reads
// must read the same with its spaces tripled, which keeps it off the reader's fast path.

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "io/tracks/track_reader.hpp"
#include "lowroad/lanes.hpp"

namespace {

using Tracks = std::vector<std::vector<std::int32_t>>;

std::optional<Tracks> read(const std::string& text, std::int32_t lanes, bool track_per_line) {
  try {
    lowroad::Input input("fuzz", text);
    lowroad::TrackReader reader(
        input, lanes,
        track_per_line ? lowroad::TrackLines::track_per_line : lowroad::TrackLines::unknown);
    Tracks tracks;
    while (reader.next_track()) {
      auto& track = tracks.emplace_back();
      for (auto points = reader.next_points(); !points.empty(); points = reader.next_points()) {
        track.insert(track.end(), points.begin(), points.end());
      }
    }
    return tracks;
  } catch (const lowroad::Failure&) {
    return std::nullopt;
  }
}

// Column names, comments and declarations are judged from 200 bytes or so, which padding may fill.
bool needs_look_ahead(const std::string& text) {
  return text.find_first_not_of(" 0123456789[]\r\n") != std::string::npos;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const lowroad::LaneRules rules{.lanes = 1 + data[0] % 16, .adjacent = (data[0] & 16U) != 0};
  const bool track_per_line = (data[0] & 32U) != 0;
  const std::string text(data + 1, data + size);
  const std::optional<Tracks> tracks = read(text, *rules.lanes, track_per_line);
  for (const auto& track : tracks.value_or(Tracks{})) lowroad::lanes(track, rules);
  if (lowroad::is_wide(text)) return 0;
  std::string spread;
  for (const char letter : text) spread.append(letter == ' ' ? 3 : 1, letter);
  if (spread.size() > 200 && needs_look_ahead(text)) return 0;
  if (read(spread, *rules.lanes, track_per_line) != tracks) std::abort();
  return 0;
}
