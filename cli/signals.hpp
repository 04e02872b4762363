#pragma once

namespace lowroad::cli {

/// Makes Ctrl-C and its kin end the program at once with no unfinished file left behind, and turns
/// a closed pipe or a file-size limit into a failed write.
void handle_signals();

}  // namespace lowroad::cli
