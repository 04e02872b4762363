#include "platform/files/windows/calls.hpp"

#include <io.h>

#include <bit>
#include <cerrno>

namespace lowroad {
namespace {

// Each runtime has a table of its own for this, and they disagree.
int errno_for(DWORD code) {
  switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_INVALID_PARAMETER: return EINVAL;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
    case ERROR_UNABLE_TO_REMOVE_REPLACED: return EBUSY;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
    case ERROR_NOT_ENOUGH_QUOTA: return ENOSPC;
    case ERROR_FILE_TOO_LARGE: return EFBIG;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY:
    case ERROR_COMMITMENT_LIMIT: return ENOMEM;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED: return EPIPE;
    case ERROR_INVALID_HANDLE: return EBADF;
    case ERROR_TOO_MANY_OPEN_FILES: return EMFILE;
    default: return EIO;
  }
}

}  // namespace

std::wstring to_utf16(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string to_utf8(std::wstring_view text) {
  std::string narrow(3 * text.size(), '\0');
  const int size = static_cast<int>(text.size());
  narrow.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, narrow.data(), 3 * size, nullptr,
                                    nullptr));
  return narrow;
}

std::wstring as_windows_reads(std::string_view path) {
  std::wstring full(longest_path, L'\0');
  full.resize(GetFullPathNameW(to_utf16(path).c_str(), longest_path, full.data(), nullptr));
  return full;
}

HANDLE handle_of(int file) {
  return file < 0 ? INVALID_HANDLE_VALUE : std::bit_cast<HANDLE>(_get_osfhandle(file));
}

bool succeeded(bool has_succeeded) {
  if (!has_succeeded) errno = errno_for(GetLastError());
  return has_succeeded;
}

}  // namespace lowroad
