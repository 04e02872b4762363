#pragma once

namespace lowroad {

/// Makes Ctrl-C and its kin end the program at once with no unfinished file left behind, and turns
/// a closed pipe or a file-size limit into a failed write. Only the program may call it.
void handle_signals();

}  // namespace lowroad
