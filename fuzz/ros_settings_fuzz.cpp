// Any bytes give settings that make sense, or fail with a message.

#include "io/grid/ros/ros_map.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  fuzz::require(!is_ros_map(bytes, "") || is_ros_map(bytes, ".yaml"));
  for (const char* const start : {"", "image: a\nresolution: 1\norigin: [0, 0, 0]\n"}) {
    Input input("fuzz", fuzz::after(start, bytes));
    const auto settings = fuzz::attempt([&] { return read_ros_settings(input); });
    fuzz::require(!settings || (!settings->image.empty() && settings->resolution > 0 &&
                                settings->free_thresh <= settings->occupied_thresh));
  }
}
