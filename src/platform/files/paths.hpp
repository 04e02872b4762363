#pragma once

// A path is a string on every system. On Windows it is UTF-8, whatever the machine's code page, so
// nothing outside this folder may hand one to the standard library.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lowroad {

/// A name that is already a full path stays as it is.
std::string joined(std::string_view folder, std::string_view name);
/// Empty for a bare name.
std::string folder_of(std::string_view path);
std::string file_name_of(std::string_view path);
/// With its dot, as it is written.
std::string written_ending_of(std::string_view path);
/// The same in lower case.
std::string ending_of(std::string_view path);
std::string with_ending(std::string_view path, std::string_view ending);
std::string full_path(std::string_view path);
/// Whether the two would name one file on this system's usual disks, which may ignore case.
bool is_same_name(std::string_view a, std::string_view b);

// These ask the disk, and follow links. What cannot be reached counts as not there.
bool is_there(std::string_view path);
bool is_file(std::string_view path);
bool is_folder(std::string_view path);
bool is_same_file(std::string_view a, std::string_view b);
/// In nanoseconds from a moment of the system's choice.
std::optional<std::int64_t> time_of_last_write(std::string_view path);
/// The full path with no links in it, or else `path`.
std::string true_path(std::string_view path);
/// Follows links even to a file that is not there yet, so that writing keeps a link a link.
std::string final_target(std::string_view path);
/// Whether `target`, as `final_target` gives it, is `folder` or lies under it.
bool lies_under(std::string_view target, std::string_view folder);
std::optional<std::uint64_t> free_space_in(std::string_view folder);
std::string temporary_folder();

/// The paths, in order, that begin with `start` as it is written and go on to match the stars in
/// `pattern`.
std::vector<std::string> matching(const std::string& start, const std::string& pattern);

}  // namespace lowroad
