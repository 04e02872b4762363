#include <cstdio>
#include <new>
#include <string>

#include "command.hpp"
#include "io/failure.hpp"
#include "io/output.hpp"
#include "signals.hpp"

namespace lowroad::cli {

void report(std::string_view message) {
  std::fputs(("lowroad: " + escaped(message) + '\n').c_str(), stderr);
}

namespace {

Exit run(int argc, const char* const* argv) {
  try {
    const std::unique_ptr<Command> command = parse_command_line(argc, argv);
    return command ? command->run() : Exit::done;
  } catch (const ClosedPipe&) {
    return Exit::done;
  } catch (const std::bad_alloc&) {
    report("out of memory: the job needs more than this process may use");
  } catch (const std::exception& error) {
    report(error.what());
  }
  return Exit::failed;
}

}  // namespace
}  // namespace lowroad::cli

int main(int argc, char** argv) {
  lowroad::cli::handle_signals();
  return static_cast<int>(lowroad::cli::run(argc, argv));
}
