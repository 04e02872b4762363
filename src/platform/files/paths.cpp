#include "platform/files/paths.hpp"

#include <chrono>

#include "base/strings.hpp"
#include "platform/files/descriptors.hpp"
#include "platform/files/native_path.hpp"

namespace lowroad {

namespace fs = std::filesystem;

std::string joined(std::string_view folder, std::string_view name) {
  return text_of(native_path(folder) / native_path(name));
}

std::string folder_of(std::string_view path) { return text_of(native_path(path).parent_path()); }

std::string file_name_of(std::string_view path) { return text_of(native_path(path).filename()); }

std::string written_ending_of(std::string_view path) {
  return text_of(native_path(path).extension());
}

std::string ending_of(std::string_view path) {
  std::string ending = written_ending_of(path);
  for (char& letter : ending) letter = lower(letter);
  return ending;
}

std::string with_ending(std::string_view path, std::string_view ending) {
  return text_of(native_path(path).replace_extension(native_path(ending)));
}

std::string full_path(std::string_view path) { return text_of(fs::absolute(native_path(path))); }

bool is_there(std::string_view path) { return status_of(path).has_value(); }

bool is_file(std::string_view path) { return status_of(path).value_or(FileStatus()).is_file; }

bool is_folder(std::string_view path) { return status_of(path).value_or(FileStatus()).is_folder; }

bool is_same_file(std::string_view a, std::string_view b) {
  return is_same_file(status_of(a), status_of(b));
}

std::optional<std::int64_t> time_of_last_write(std::string_view path) {
  std::error_code unknown;
  const auto time = fs::last_write_time(native_path(path), unknown).time_since_epoch();
  if (unknown) return std::nullopt;
  return std::chrono::duration_cast<std::chrono::nanoseconds>(time).count();
}

std::string final_target(std::string_view path) {
  if (is_there(path)) return true_path(path);
  fs::path target = native_path(path);
  std::error_code ignored;
  for (int hop = 0; hop < 40 && fs::is_symlink(target, ignored); ++hop) {
    target = target.parent_path() / fs::read_symlink(target, ignored);
  }
  return joined(true_path(target.has_parent_path() ? text_of(target.parent_path()) : "."),
                text_of(target.filename()));
}

bool lies_under(std::string_view target, std::string_view folder) {
  const fs::path way = native_path(target).lexically_relative(native_path(true_path(folder)));
  return !way.empty() && *way.begin() != "..";
}

std::optional<std::uint64_t> free_space_in(std::string_view folder) {
  std::error_code unknown;
  const std::uint64_t free = fs::space(native_path(folder), unknown).available;
  return unknown ? std::nullopt : std::optional(free);
}

std::string temporary_folder() { return text_of(fs::temp_directory_path()); }

}  // namespace lowroad
