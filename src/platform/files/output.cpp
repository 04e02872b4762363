#include "platform/files/output.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "platform/files/streams.hpp"

namespace lowroad {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t buffer_size = std::size_t{128} << 10U;

using Status = struct stat;

std::optional<Status> status_of(const std::string& path, int descriptor_for_dash) {
  Status status{};
  const int failed =
      path == "-" ? fstat(descriptor_for_dash, &status) : stat(path.c_str(), &status);
  return failed == 0 ? std::optional(status) : std::nullopt;
}

bool same_file(const std::optional<Status>& a, const std::optional<Status>& b) {
  return a && b && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/// Follows links, even to a file that is not there yet, so that a link stays a link.
fs::path final_target(fs::path path) {
  std::error_code ignored;
  for (int hop = 0; hop < 40 && fs::is_symlink(path, ignored); ++hop) {
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  const fs::path folder = fs::canonical(path.has_parent_path() ? path.parent_path() : ".", ignored);
  return folder.empty() ? path : folder / path.filename();
}

/// Whether writing `path` would change the raster in `folder`: it is one of its files, or is named
/// like a Zarr chunk that was left out, or like Zarr's own files.
bool is_part_of_folder(const std::string& path, const std::string& folder) {
  std::error_code ignored;
  if (path == "-" || !fs::is_directory(folder, ignored)) return false;
  const fs::path target = final_target(path);
  const fs::path way = target.lexically_relative(fs::canonical(folder, ignored));
  if (way.empty() || *way.begin() == "..") return false;
  const std::string name = target.filename();
  return fs::exists(target, ignored) || name.starts_with(".z") ||
         std::ranges::none_of(name, is_letter);
}

}  // namespace

Output::Output(const Outputs& owner, const std::string& path)
    : owner_(owner), name_(path == "-" ? "standard output" : path) {
  const auto existing = status_of(path, STDOUT_FILENO);
  if (path != "-" && !existing && errno != ENOENT) throw system_failure(name_, "cannot write it");
  if (path == "-" || same_file(existing, status_of("-", STDOUT_FILENO))) {
    stream_ = STDOUT_FILENO;
  } else if (same_file(existing, status_of("-", STDERR_FILENO))) {
    stream_ = STDERR_FILENO;
  } else if (existing && !S_ISREG(existing->st_mode)) {
    stream_ = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (stream_ < 0) throw system_failure(name_, "cannot write it");
  } else {
    if (existing && access(path.c_str(), W_OK) != 0) throw system_failure(name_, "cannot write it");
    target_ = final_target(path);
    // Only a trial: a draft may need a name, which a search that is killed would leave behind.
    const Draft trial(target_, name_);
  }
}

Output::~Output() {
  if (stream_ > STDERR_FILENO) close(stream_);
}

bool Output::is_standard_output() const { return stream_ == STDOUT_FILENO; }

int Output::descriptor() {
  if (!is_file()) return stream_;
  if (!draft_) draft_.emplace(target_, name_);
  return draft_->descriptor();
}

std::string Output::draft_path() {
  descriptor();
  return draft_.value().path();
}

void Output::require_room() {
  lseek(descriptor(), 0, SEEK_END);
  send(std::string(buffer_size, '\0'));
}

void Output::write(std::string_view bytes) {
  if (buffer_.size() + bytes.size() > buffer_size) flush();
  if (bytes.size() >= buffer_size) return send(bytes);
  buffer_ += bytes;
}

void Output::flush() {
  send(buffer_);
  buffer_.clear();
}

void Output::send(std::string_view bytes) {
  if (write_all(descriptor(), bytes)) return;
  if (errno != EPIPE) throw system_failure(name_, "cannot write it");
  if (!owner_.has_files()) throw ClosedPipe();  // Files are still wanted.
}

void Outputs::refuse_input(const std::string& path) const {
  const auto existing = status_of(path, STDOUT_FILENO);
  for (const std::string& input : inputs_) {
    if (existing && S_ISREG(existing->st_mode) &&
        same_file(existing, status_of(input, STDIN_FILENO))) {
      throw Failure(path == "-" ? input : path,
                    "this is an input, which is never overwritten; choose another output");
    }
    if (is_part_of_folder(path, input)) {
      throw Failure(path, "this is part of the input " + escaped(input) +
                              ", which is never overwritten; choose another output");
    }
  }
}

void Outputs::protect(const std::vector<std::string>& inputs) {
  inputs_.insert(inputs_.end(), inputs.begin(), inputs.end());
  for (const auto& output : outputs_) {
    if (output->is_file()) refuse_input(output->name());
  }
}

Output& Outputs::open(const std::string& path) {
  if (path.empty()) throw Failure("the name of an output file is empty");
  refuse_input(path);
  auto output = std::make_unique<Output>(*this, path);
  for (const auto& other : outputs_) {
    if (output->is_standard_output() && other->is_standard_output()) return *other;
    if (output->is_file() && output->target_ == other->target_) {
      throw Failure(path, "two outputs cannot share one file");
    }
  }
  return *outputs_.emplace_back(std::move(output));
}

void Outputs::commit() {
  for (const auto& output : outputs_) {
    try {
      output->flush();
    } catch (const ClosedPipe&) {
      continue;  // The work is done, so its exit status stands.
    }
    if (output->draft_) output->draft_->finish();
  }
  const SignalsHeld held;
  for (const auto& output : outputs_) {
    if (output->draft_) output->draft_->replace_target();
  }
}

fs::path Outputs::first_folder() const {
  for (const auto& output : outputs_) {
    if (output->is_file()) return output->folder();
  }
  return {};
}

std::string ending_of(std::string_view path) {
  std::string ending = fs::path(path).extension();
  for (char& letter : ending) letter = lower(letter);
  return ending;
}

}  // namespace lowroad
