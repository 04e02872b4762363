#include "platform/files/paths.hpp"

#include <algorithm>

#include "platform/files/native_path.hpp"
#include "platform/files/windows/calls.hpp"

namespace lowroad {

std::filesystem::path native_path(std::string_view path) { return to_utf16(path); }

std::string text_of(const std::filesystem::path& path) { return to_utf8(path.native()); }

// MinGW's `canonical` follows no links.
std::string true_path(std::string_view path) {
  const HANDLE file = CreateFileW(to_utf16(path).c_str(), 0, 0, nullptr, OPEN_EXISTING,
                                  FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  if (file == INVALID_HANDLE_VALUE) return std::string(path);
  std::wstring wide(longest_path, L'\0');
  wide.resize(GetFinalPathNameByHandleW(file, wide.data(), longest_path, 0));
  CloseHandle(file);
  const std::string found = to_utf8(wide);
  if (found.starts_with(R"(\\?\UNC\)")) return '\\' + found.substr(7);
  return found.empty() ? full_path(path) : found.substr(4);
}

bool is_same_name(std::string_view a, std::string_view b) {
  return CompareStringOrdinal(as_windows_reads(a).c_str(), -1, as_windows_reads(b).c_str(), -1,
                              TRUE) == CSTR_EQUAL;
}

std::vector<std::string> matching(const std::string& start, const std::string& pattern) {
  const std::string whole = start + pattern;
  const std::size_t star = whole.find_first_of("*?", start.size());
  if (star == std::string::npos)
    return is_there(whole) ? std::vector{whole} : std::vector<std::string>();
  const std::string before = whole.substr(0, whole.find_last_of("/\\:", star) + 1);
  const std::size_t after = std::min(whole.find_first_of("/\\", star), whole.size());
  std::vector<std::string> paths;
  WIN32_FIND_DATAW entry{};
  const HANDLE search = FindFirstFileW(to_utf16(whole.substr(0, after)).c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return paths;
  do {
    if (entry.cFileName[0] == L'.') continue;
    for (std::string& path : matching(before + to_utf8(entry.cFileName), whole.substr(after)))
      paths.push_back(std::move(path));
  } while (FindNextFileW(search, &entry) != 0);
  FindClose(search);
  std::ranges::sort(paths);
  return paths;
}

}  // namespace lowroad
