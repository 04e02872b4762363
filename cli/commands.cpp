#include <vector>

#include "command.hpp"

namespace lowroad::cli {

std::span<const CommandEntry> commands() {
  static const std::vector<CommandEntry> table{};
  return table;
}

}  // namespace lowroad::cli
