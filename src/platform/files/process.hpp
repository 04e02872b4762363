#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lowroad {

/// Only the program may call this, first of all. Ctrl-C and its kin then end it at once with no
/// unfinished file left behind, a closed pipe or a limit on file size is a failed write, and the
/// standard streams pass bytes unchanged. Returns the command line's words, as paths.hpp has them.
std::vector<std::string> start_program(int count, const char* const* words);

/// The files that a word with stars in it stands for, on a system whose shell leaves that to the
/// program. Otherwise, and if there are none, the word itself.
std::vector<std::string> files_named(const std::string& word);

/// Empty if it is not set.
std::string variable(const char* name);

int process_number();

/// What the program says as it ends, if the system cannot bring in a mapped file's page.
constexpr std::string_view lost_page_message =
    "lowroad: an input file shrank or failed while in use, or the scratch disk did\n";

/// From here on, this thread and any that it starts cannot make a socket. Only Linux can do that.
void forbid_sockets();

/// Holds Ctrl-C back while it lives, so that it cannot come between two steps.
class SignalsHeld {
 public:
  SignalsHeld();
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;
  ~SignalsHeld();
};

}  // namespace lowroad
