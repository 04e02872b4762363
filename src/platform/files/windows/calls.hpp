#pragma once

// What every call to Windows on a file needs.

#include <string>
#include <string_view>

#include "platform/windows/api.hpp"

namespace lowroad {

constexpr DWORD longest_path = 32'768;

std::wstring to_utf16(std::string_view text);
std::string to_utf8(std::wstring_view text);

/// The full path, without the dots and spaces that Windows drops from a name's end.
std::wstring as_windows_reads(std::string_view path);

HANDLE handle_of(int file);

/// Passes on whether a call succeeded, and if it did not, sets `errno` from Windows' own code.
bool succeeded(bool has_succeeded);

}  // namespace lowroad
