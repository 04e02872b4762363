// Any bytes give only folders under the control groups' own.

#include "platform/posix/control_groups.hpp"
#include "reading.hpp"

using namespace lowroad;

LOWROAD_FUZZ(bytes) {
  for (const std::string& folder : control_groups(bytes, "memory")) {
    fuzz::require(folder.starts_with("/sys/fs/cgroup") && folder.find('\n') == std::string::npos);
  }
}
