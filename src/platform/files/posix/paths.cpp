#include "platform/files/paths.hpp"

#include <glob.h>

#include "base/strings.hpp"
#include "platform/files/native_path.hpp"

namespace lowroad {

std::filesystem::path native_path(std::string_view path) { return path; }

std::string text_of(const std::filesystem::path& path) { return path; }

std::string true_path(std::string_view path) {
  std::error_code error;
  const std::filesystem::path found = std::filesystem::canonical(native_path(path), error);
  return error ? std::string(path) : text_of(found);
}

bool is_same_name(std::string_view a, std::string_view b) {
#ifdef __APPLE__
  return same_word(a, b);
#else
  return a == b;
#endif
}

std::vector<std::string> matching(const std::string& start, const std::string& pattern) {
  std::string literal;
  for (const char letter : start)
    literal += letter == '/' ? std::string("/") : std::string{'\\', letter};
  glob_t found{};
  glob((literal + pattern).c_str(), 0, nullptr, &found);
  std::vector<std::string> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

}  // namespace lowroad
