#pragma once

#include <optional>

#include "platform/files/descriptors.hpp"

namespace lowroad {

/// The room and the colours that a drawing in text may use.
struct Terminal {
  int columns = 100;
  int rows = 100;
  bool colour = false;
};

/// The terminal at `descriptor`. A pipe or a file is plain and has the default size. `COLUMNS` and
/// `LINES` set the size of either, and `NO_COLOR` turns colour off.
Terminal terminal_at(int descriptor);

/// Whether `descriptor` is a terminal that understands escape sequences.
bool is_capable_terminal(int descriptor);

// What each system's folder says, whatever the variables do.
bool takes_escapes(int descriptor);
std::optional<Terminal> window_at(int descriptor);

}  // namespace lowroad
