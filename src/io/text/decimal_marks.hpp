#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lowroad {

/// Watches a grid's points and commas, either of which could have been meant to group thousands.
class DecimalMarks {
 public:
  explicit DecimalMarks(char separator) : separator_(separator) {}

  /// Why `number` cannot be trusted, to follow "cell 3"; nothing if it can.
  std::optional<std::string> weigh(std::string_view number) {
    for (const char letter : number) {
      if (letter == '.' || letter == ',') return weigh_marked(number, letter);
    }
    return std::nullopt;
  }

  /// A note, if every mark that was read as a decimal one could have grouped thousands.
  [[nodiscard]] std::optional<std::string> doubt() const;

 private:
  /// The first number in which a mark was surely decimal, and the first in which it was not.
  struct Seen {
    std::string_view sure;
    std::string_view doubtful;
  };

  std::optional<std::string> weigh_marked(std::string_view number, char mark);

  char separator_;
  Seen points_;
  Seen commas_;
};

}  // namespace lowroad
