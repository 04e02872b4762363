#include "platform/files/output.hpp"

#include <algorithm>
#include <cerrno>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "platform/files/descriptors.hpp"
#include "platform/files/process.hpp"
#include "platform/files/streams.hpp"
#include "platform/files/terminal.hpp"

namespace lowroad {
namespace {

constexpr std::size_t buffer_size = std::size_t{128} << 10U;

std::optional<FileStatus> status_or_stream(const std::string& path, int descriptor_for_dash) {
  return path == "-" ? status_of(descriptor_for_dash) : status_of(path);
}

/// Whether writing `path` would change the raster in `folder`: it is one of its files, or is named
/// like a Zarr chunk that was left out, or like Zarr's own files.
bool is_part_of_folder(const std::string& path, const std::string& folder) {
  if (path == "-" || !is_folder(folder)) return false;
  const std::string target = final_target(path);
  const std::string name = file_name_of(target);
  return lies_under(target, folder) &&
         (is_there(target) || name.starts_with(".z") || std::ranges::none_of(name, is_letter));
}

}  // namespace

Output::Output(const Outputs& owner, const std::string& path)
    : owner_(owner), name_(path == "-" ? "standard output" : path) {
  const auto existing = status_or_stream(path, standard_output);
  if (path != "-" && !existing && errno != ENOENT) throw system_failure(name_, "cannot write it");
  if (path == "-" || is_same_file(existing, status_of(standard_output))) {
    stream_ = standard_output;
  } else if (is_same_file(existing, status_of(standard_error))) {
    stream_ = standard_error;
  } else if (existing && !existing->is_file) {
    stream_ = open_to_write(path);
    if (stream_ < 0) throw system_failure(name_, "cannot write it");
  } else {
    if (existing && !may_replace(path)) throw system_failure(name_, "cannot write it");
    target_ = final_target(path);
    // Only a trial: a draft may need a name, which a search that is killed would leave behind.
    const Draft trial(target_, name_);
  }
}

Output::~Output() {
  if (stream_ > standard_error) close_file(stream_);
}

bool Output::is_standard_output() const { return stream_ == standard_output; }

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
  seek_to_end(descriptor());
  send(std::string(buffer_size, '\0'));
}

void Output::expect(std::uint64_t bytes) {
  if (is_file()) expect_size(descriptor(), bytes);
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

void Output::rewrite_start(std::string_view bytes) {
  flush();
  const auto* const from = reinterpret_cast<const std::byte*>(bytes.data());
  for (std::size_t done = 0; done < bytes.size();) {
    const std::ptrdiff_t count = write_at(descriptor(), from + done, bytes.size() - done, done);
    if (count < 0) throw system_failure(name_, "cannot write it");
    done += static_cast<std::size_t>(count);
  }
}

void Output::send(std::string_view bytes) {
  if (write_all(descriptor(), bytes)) return;
  if (errno != EPIPE) throw system_failure(name_, "cannot write it");
  if (!owner_.has_files()) throw ClosedPipe();  // Files are still wanted.
}

void Outputs::refuse_input(const std::string& path) const {
  const auto existing = status_or_stream(path, standard_output);
  for (const std::string& input : inputs_) {
    if (existing && existing->is_file &&
        is_same_file(existing, status_or_stream(input, standard_input))) {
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
  // A bar would be drawn among the results.
  if (!output->is_standard_output() || !is_capable_terminal(standard_output))
    output->progress_ = progress_;
  for (const auto& other : outputs_) {
    if (output->is_standard_output() && other->is_standard_output()) return *other;
    if (output->is_file() && is_same_name(output->target_, other->target_)) {
      throw Failure(path, "two outputs cannot share one file");
    }
  }
  return *outputs_.emplace_back(std::move(output));
}

Output& Outputs::share(const std::string& path) {
  if (Output* const known = find(path); known != nullptr && known->is_shared_) return *known;
  Output& output = open(path);
  output.is_shared_ = true;
  return output;
}

Output* Outputs::find(const std::string& path) const {
  if (path == "-") return nullptr;
  const std::string target = final_target(path);
  for (const auto& output : outputs_) {
    if (output->is_file() && is_same_name(output->target_, target)) return output.get();
  }
  return nullptr;
}

bool Outputs::is_input(const std::string& path) const {
  return std::ranges::any_of(inputs_, [&](const std::string& input) {
    return is_same_file(status_of(path), status_or_stream(input, standard_input)) ||
           is_part_of_folder(path, input);
  });
}

void Outputs::remove_stale() const {
  for (const std::string& path : stale_) {
    if (!is_file(path) || is_input(path) || is_output(path)) continue;
    remove_file(path.c_str());
    if (is_there(path))
      throw Failure(path, "it describes the file that is to be replaced, and cannot be removed");
  }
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
    if (output->guard_) output->guard_();
  }
  remove_stale();  // First, so that not even a kill leaves a new file with an old sidecar.
  for (const auto& output : outputs_) {
    if (output->draft_) output->draft_->replace_target();
  }
}

std::string Outputs::first_folder() const {
  for (const auto& output : outputs_) {
    if (output->is_file()) return output->folder();
  }
  return {};
}

}  // namespace lowroad
