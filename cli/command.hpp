#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "flags.hpp"

namespace lowroad::cli {

enum class Exit : std::uint8_t {
  done = 0,
  no = 1,  ///< A valid question whose answer is no.
  failed = 2,
};

/// A subcommand. To fail, it throws `Failure` or `Error`, and `main` reports it.
class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Flags& flags) = 0;
  virtual Exit run() = 0;
};

struct CommandEntry {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> (*make)();
};

/// Every command, in the order of `--help`.
std::span<const CommandEntry> commands();

/// The command that the arguments ask for, with its flags read; null after `--help` or `--version`.
std::unique_ptr<Command> parse_command_line(int argc, const char* const* argv);

/// Writes "lowroad: MESSAGE" as a line on standard error, with control characters escaped.
void report(std::string_view message);

}  // namespace lowroad::cli
