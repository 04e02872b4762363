#include "platform/files/descriptors.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cerrno>

#include "platform/files/paths.hpp"
#include "platform/files/process.hpp"
#include "platform/files/windows/calls.hpp"

namespace lowroad {
namespace {

int descriptor_for(HANDLE handle) {
  if (!succeeded(handle != INVALID_HANDLE_VALUE)) return -1;
  return _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY | _O_NOINHERIT);
}

/// Others may still open, rename or delete the file, as on other systems.
int open_shared(std::string_view path, DWORD access, DWORD disposition, DWORD flags = 0) {
  constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  return descriptor_for(
      CreateFileW(to_utf16(path).c_str(), access, sharing, nullptr, disposition, flags, nullptr));
}

DWORD one_call(std::size_t bytes) {
  return static_cast<DWORD>(std::min(bytes, std::size_t{16} << 20U));
}

OVERLAPPED starting_at(std::uint64_t place) {
  OVERLAPPED start{};
  start.Offset = static_cast<DWORD>(place);
  start.OffsetHigh = static_cast<DWORD>(place >> 32U);
  return start;
}

/// A console takes characters, and would read bytes in its own code page.
std::ptrdiff_t write_to_console(HANDLE console, std::string_view bytes) {
  std::size_t size = std::min<std::size_t>(bytes.size(), 8192);
  for (int back = 0; back < 3 && size < bytes.size() && (bytes[size] & 0xC0) == 0x80; ++back)
    --size;
  const std::wstring text = to_utf16(bytes.substr(0, size));
  DWORD written = 0;
  if (!succeeded(WriteConsoleW(console, text.data(), one_call(text.size()), &written, nullptr)))
    return -1;
  return static_cast<std::ptrdiff_t>(size);
}

}  // namespace

std::optional<FileStatus> status_of(std::string_view path) {
  // Opening a pipe to look at it would use it up.
  if (path.starts_with(R"(\\.\pipe\)")) return FileStatus();
  const int file = open_shared(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  // CON opens only with some access.
  if (file < 0 && GetLastError() == ERROR_INVALID_PARAMETER) return FileStatus();
  if (file < 0) return std::nullopt;
  const std::optional<FileStatus> status = status_of(file);
  close_file(file);
  return status;
}

std::optional<FileStatus> status_of(int file) {
  if (GetFileType(handle_of(file)) != FILE_TYPE_DISK) return FileStatus();
  BY_HANDLE_FILE_INFORMATION about{};
  if (!succeeded(GetFileInformationByHandle(handle_of(file), &about))) return std::nullopt;
  const auto whole = [](std::uint64_t high, std::uint64_t low) { return high << 32U | low; };
  const bool is_a_folder = (about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  return FileStatus{about.dwVolumeSerialNumber, whole(about.nFileIndexHigh, about.nFileIndexLow),
                    whole(about.nFileSizeHigh, about.nFileSizeLow), !is_a_folder, is_a_folder};
}

int open_to_read(const std::string& path) {
  return open_shared(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

int open_to_write(const std::string& path) {
  if (!is_folder(path)) return open_shared(path, GENERIC_WRITE, OPEN_EXISTING);
  errno = EISDIR;
  return -1;
}

int create_new(const std::string& path) { return open_shared(path, GENERIC_WRITE, CREATE_NEW); }

int create_nameless(const std::string& /*folder*/) { return -1; }

int create_temporary(const std::string& folder) {
  const std::string stem = ".lowroad-" + std::to_string(process_number()) + "-scratch-";
  for (int attempt = 0;; ++attempt) {
    const int file =
        open_shared(joined(folder, stem + std::to_string(attempt)), GENERIC_READ | GENERIC_WRITE,
                    CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    if (file >= 0 || errno != EEXIST) return file;
  }
}

int duplicate(int file) {
  HANDLE copy = INVALID_HANDLE_VALUE;
  DuplicateHandle(GetCurrentProcess(), handle_of(file), GetCurrentProcess(), &copy, 0, FALSE,
                  DUPLICATE_SAME_ACCESS);
  return descriptor_for(copy);
}

bool close_file(int file) { return _close(file) == 0; }

std::ptrdiff_t read_once(int file, std::span<char> buffer) {
  DWORD count = 0;
  if (succeeded(ReadFile(handle_of(file), buffer.data(), one_call(buffer.size()), &count, nullptr)))
    return count;
  if (errno == EPIPE) return 0;
  if (status_of(file).value_or(FileStatus()).is_folder) errno = EISDIR;
  return -1;
}

std::ptrdiff_t write_once(int file, std::string_view bytes) {
  const HANDLE handle = handle_of(file);
  if (DWORD mode = 0; GetConsoleMode(handle, &mode) != 0) return write_to_console(handle, bytes);
  DWORD count = 0;
  if (!succeeded(WriteFile(handle, bytes.data(), one_call(bytes.size()), &count, nullptr)))
    return -1;
  return count;
}

std::ptrdiff_t read_at(int file, std::byte* to, std::size_t bytes, std::uint64_t place) {
  OVERLAPPED start = starting_at(place);
  DWORD count = 0;
  if (!succeeded(ReadFile(handle_of(file), to, one_call(bytes), &count, &start))) return -1;
  return count;
}

std::ptrdiff_t write_at(int file, const std::byte* from, std::size_t bytes, std::uint64_t place) {
  OVERLAPPED start = starting_at(place);
  DWORD count = 0;
  if (!succeeded(WriteFile(handle_of(file), from, one_call(bytes), &count, &start))) return -1;
  return count;
}

std::int64_t place_in(int file) { return _lseeki64(file, 0, SEEK_CUR); }

void seek_to_end(int file) { _lseeki64(file, 0, SEEK_END); }

bool set_aside(int file, std::uint64_t bytes) {
  FILE_END_OF_FILE_INFO end{};
  end.EndOfFile.QuadPart = static_cast<LONGLONG>(bytes);
  return succeeded(
      SetFileInformationByHandle(handle_of(file), FileEndOfFileInfo, &end, sizeof end));
}

void expect_size(int /*file*/, std::uint64_t /*bytes*/) {}

bool send_to_disk(int file) { return succeeded(FlushFileBuffers(handle_of(file))); }

// A spreadsheet that has the file open forbids this, which is best known before the work.
bool may_replace(const std::string& path) {
  const int file = open_shared(path, GENERIC_WRITE | DELETE, OPEN_EXISTING);
  return file >= 0 && close_file(file);
}

// `rename_over` keeps them.
void take_permissions(int /*file*/, const std::string& /*of_path*/) {}

std::string path_of_nameless(int /*file*/) { return {}; }

bool link_as(int /*nameless*/, const std::string& /*path*/) { return false; }

bool rename_over(const std::string& from, const std::string& to) {
  const std::wstring draft = to_utf16(from);
  const std::wstring target = to_utf16(to);
  // A virus scanner or an indexer holds a new file open for a moment.
  for (DWORD wait_ms = 1;; wait_ms *= 2) {
    // The first keeps the target's permissions, but needs a target.
    if (ReplaceFileW(target.c_str(), draft.c_str(), nullptr, REPLACEFILE_IGNORE_MERGE_ERRORS,
                     nullptr, nullptr) != 0 ||
        succeeded(MoveFileExW(draft.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING))) {
      return true;
    }
    if (wait_ms > 500 || (errno != EBUSY && errno != EACCES)) return false;
    Sleep(wait_ms);
  }
}

void remove_file(const char* path) noexcept { DeleteFileW(to_utf16(path).c_str()); }

}  // namespace lowroad
