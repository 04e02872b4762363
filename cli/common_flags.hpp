#pragma once

// What most commands share.

#include <array>
#include <string>

#include "flags.hpp"
#include "io/write/json_writer.hpp"
#include "job/commands/command.hpp"
#include "job/options/output_options.hpp"
#include "job/tracks.hpp"
#include "platform/files/terminal.hpp"

namespace lowroad::cli {

/// One whose result goes to standard output.
inline job::Job new_job() {
  job::Job job(program);
  job.destinations.main = {"-"};
  return job;
}

/// `-o` and `--format`, for a command that writes its result itself.
class OutputFlags {
 public:
  void declare(Flags& flags, job::Job& job, job::Formats formats) {
    const job::Option output = job::output_option("Write the result here");
    flags.options({"Options", std::array{output, job::format_option(formats)}}, job);
    chosen_ = &job.destinations;
    formats_ = formats;
  }

  /// "-" for standard output. Throws as `format` does, so that no command can skip that check.
  [[nodiscard]] const std::string& path() const {
    static_cast<void>(format());
    return chosen_->main.path;
  }
  /// Throws as `job::format_by_ending`.
  [[nodiscard]] const std::string& format() const {
    if (format_.empty())
      format_ = job::format_by_ending(chosen_->main.path, formats_, program, chosen_->format);
    return format_;
  }

 private:
  const job::Destinations* chosen_ = nullptr;
  job::Formats formats_;
  mutable std::string format_;  // Found once, since that looks at the disk.
};

/// Draws on standard output, or if that is null because it holds data, on standard error.
inline void show(Output* output, const std::function<std::string(const Terminal&)>& draw) {
  if (output != nullptr) return output->write(draw(terminal_at(standard_output)));
  write_standard_error(draw(terminal_at(standard_error)));
}

class StatsFlag {
 public:
  void declare(Flags& flags) {
    flags.toggle("--stats", "End standard error with the method and times, as JSON", is_given_);
  }

  /// It must come after every other message.
  void print(const job::Result& result) const {
    if (!is_given_) return;
    NumberText text(write_standard_error);
    JsonWriter json(text);
    json.begin_object();
    json.member("method", result.stats.method);
    json.member("kernel", result.stats.kernel);
    json.member("threads", result.stats.threads);
    json.key("read_seconds").real(result.read_seconds);
    json.key("solve_seconds").real(result.solve_seconds);
    if (result.reason != Reason::none) json.member("reason", job::name_of(result.reason));
    json.end_object();
    text.end_line();
  }

 private:
  bool is_given_ = false;
};

/// The times of the tracks so far.
inline void record(job::Result& result, const job::TrackSolver& solver) {
  result.stats = solver.stats;
  result.read_seconds = solver.read_seconds;
  result.solve_seconds = solver.solve_seconds;
}

}  // namespace lowroad::cli
