#pragma once

// The calls on files that each system's folder supplies. One that fails returns false, -1 or
// nothing, and sets `errno`. A descriptor is never passed on to a child process.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace lowroad {

constexpr int standard_input = 0;
constexpr int standard_output = 1;
constexpr int standard_error = 2;

struct FileStatus {
  /// Together they tell files apart. Each is 0 where the system does not say.
  std::uint64_t disk = 0, number = 0;
  std::uint64_t size = 0;
  bool is_file = false, is_folder = false;
};

std::optional<FileStatus> status_of(std::string_view path);
std::optional<FileStatus> status_of(int file);

inline bool is_same_file(const std::optional<FileStatus>& a, const std::optional<FileStatus>& b) {
  return a && b && a->number == b->number && a->number != 0 &&
         (a->disk == b->disk || a->disk == 0 || b->disk == 0);
}

/// A folder opens, but cannot be read.
int open_to_read(const std::string& path);
/// For a pipe or a device that is there already.
int open_to_write(const std::string& path);
/// Fails with `EEXIST` if the name is taken.
int create_new(const std::string& path);
/// A file that `link_as` can name later. Not every system or disk can make one.
int create_nameless(const std::string& folder);
/// One to read and write that goes with its descriptor, however the process ends.
int create_temporary(const std::string& folder);
int duplicate(int file);
bool close_file(int file);

/// These move some bytes and say how many; reading gives 0 at the end. They wait for a pipe that
/// does not block. Writing to one that nobody reads fails with `EPIPE`.
std::ptrdiff_t read_once(int file, std::span<char> buffer);
std::ptrdiff_t write_once(int file, std::string_view bytes);
std::ptrdiff_t read_at(int file, std::byte* to, std::size_t bytes, std::uint64_t place);
std::ptrdiff_t write_at(int file, const std::byte* from, std::size_t bytes, std::uint64_t place);
std::int64_t place_in(int file);
void seek_to_end(int file);
/// Makes an empty file so many zeros long, with its room on the disk set aside.
bool set_aside(int file, std::uint64_t bytes);
/// Says that an empty file will grow so long, where that makes writing it quicker.
void expect_size(int file, std::uint64_t bytes);
bool send_to_disk(int file);

bool may_replace(const std::string& path);
/// As far as this user may, and if there is such a file.
void take_permissions(int file, const std::string& of_path);
/// A path that opens a nameless file again.
std::string path_of_nameless(int file);
bool link_as(int nameless, const std::string& path);
bool rename_over(const std::string& from, const std::string& to);
/// A handler of Ctrl-C may call it.
void remove_file(const char* path) noexcept;

}  // namespace lowroad
