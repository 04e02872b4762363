#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/files/draft.hpp"
#include "platform/files/paths.hpp"
#include "platform/files/writing_progress.hpp"

namespace lowroad {

/// Whoever was reading standard output has stopped, so there is nothing left to do.
class ClosedPipe : public std::exception {};

class Outputs;

/// One buffered result: a file, which appears only at `Outputs::commit`, or a stream.
class Output {
 public:
  Output(const Outputs& owner, const std::string& path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  /// The path, or "standard output".
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_standard_output() const;
  /// Whether this is an ordinary file, and not a pipe, a device or standard output.
  [[nodiscard]] bool is_file() const { return !target_.empty(); }

  /// Empty unless it is.
  [[nodiscard]] std::string folder() const { return folder_of(target_); }

  /// Before the first write, if the number of bytes is known.
  void expect(std::uint64_t bytes);
  void write(std::string_view bytes);
  /// Sends what is buffered, as before a note on standard error that should follow it.
  void flush();
  /// Replaces the first bytes, and is the last write. Only if `is_file`.
  void rewrite_start(std::string_view bytes);
  /// For a `WritingProgress`.
  [[nodiscard]] const ShareWritten& progress() const { return progress_; }
  /// Where a library that opens files itself may write, in place of `write`. Only if `is_file`.
  [[nodiscard]] std::string draft_path();
  /// After such a library has failed, throws the cause if that was a lack of room.
  void require_room();

  /// Whether anything has been written to the file's draft.
  [[nodiscard]] bool is_begun() const { return draft_ || !buffer_.empty(); }
  /// `check` is called just before any file is replaced, and may throw to prevent that.
  void guard_with(std::function<void()> check) { guard_ = std::move(check); }

 private:
  friend class Outputs;
  void send(std::string_view bytes);
  int descriptor();

  const Outputs& owner_;
  std::string name_;
  std::string target_;
  std::optional<Draft> draft_;
  int stream_ = -1;
  std::string buffer_;
  bool is_shared_ = false;
  std::function<void()> guard_;
  ShareWritten progress_;
};

/// A command's results. No file is replaced until all are whole. They are then renamed one by one,
/// so a kill or a failed renaming can leave some new and some old, but none in part.
class Outputs {
 public:
  /// `inputs` are paths that must not be overwritten; "-" is standard input, and "" is ignored.
  explicit Outputs(std::vector<std::string> inputs = {}, ShareWritten progress = {})
      : inputs_(std::move(inputs)), progress_(std::move(progress)) {}

  /// "-" is standard output, which may be opened more than once. Throws at once if `path` cannot be
  /// written, or is an input or another output, so call it before long work.
  Output& open(const std::string& path);
  /// The same for a file that holds several results, which may be shared again.
  Output& share(const std::string& path);
  /// Has `commit` remove `path`, if it is there and is neither an input nor an output.
  void discard(std::string path) { stale_.push_back(std::move(path)); }
  /// Adds inputs that came to light later. Throws if one is already an output.
  void protect(const std::vector<std::string>& inputs);
  void commit();

  [[nodiscard]] bool is_input(const std::string& path) const;
  [[nodiscard]] bool is_output(const std::string& path) const { return find(path) != nullptr; }
  [[nodiscard]] bool has_files() const { return !first_folder().empty(); }
  /// That of the first output that is a file; empty if none is.
  [[nodiscard]] std::string first_folder() const;

 private:
  void refuse_input(const std::string& path) const;
  [[nodiscard]] Output* find(const std::string& path) const;
  void remove_stale() const;

  std::vector<std::string> inputs_;
  ShareWritten progress_;
  std::vector<std::string> stale_;
  std::vector<std::unique_ptr<Output>> outputs_;
};

}  // namespace lowroad
