#include "base/failure.hpp"

#include <cerrno>
#include <cstring>

#include "base/utf8.hpp"

namespace lowroad {
namespace {

constexpr std::size_t longest_quote = 40;

// Besides controls: the spaces, joiners and direction marks that would hide or reorder a message.
bool is_visible(char32_t code) {
  return code >= 0x20 && !(code >= 0x7F && code <= 0xA0) && !(code >= 0x2000 && code <= 0x200F) &&
         !(code >= 0x2028 && code <= 0x202F) && !(code >= 0x2060 && code <= 0x206F) &&
         code != 0xFEFF;
}

}  // namespace

Failure::Failure(std::string_view file, std::string_view cause)
    : Failure(escaped(file).append(": ").append(cause)) {}

Failure::Failure(std::string_view file, std::size_t line, std::string_view cause)
    : Failure(file, "line " + std::to_string(line) + ": " + std::string(cause)) {}

Failure system_failure(std::string_view file, std::string_view action) {
  const char* const reason = errno == EBUSY ? "another program is using it" : std::strerror(errno);
  return {file, std::string(action) + ": " + reason};
}

std::string escaped(std::string_view bytes) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string text;
  while (!bytes.empty()) {
    const Character next = first_character(bytes);
    if (next.valid && is_visible(next.code)) {
      text += bytes.substr(0, next.size);
    } else {
      for (const unsigned char byte : bytes.substr(0, next.size)) {
        text += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
      }
    }
    bytes.remove_prefix(next.size);
  }
  return text;
}

std::string in_quotes(std::string_view bytes) {
  std::size_t kept = 0;
  while (kept < bytes.size() && kept < longest_quote) {
    kept += first_character(bytes.substr(kept)).size;
  }
  return '\'' + escaped(bytes.substr(0, kept)) + (kept < bytes.size() ? "...'" : "'");
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace lowroad
