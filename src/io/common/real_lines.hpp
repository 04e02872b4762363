#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace lowroad {

/// The quick way through lines that hold only decimal numbers, spaces and single separators. Asked
/// for one line, it also reads those after it, on as many threads as it may.
class RealLines {
 public:
  /// Gives the part of a line that holds its numbers. Any thread may call it.
  using Content = std::function<std::string_view(std::string_view line)>;

  /// `most_threads` is 0 for every core.
  RealLines(std::string_view text, char separator, int most_threads, Content content);

  /// The numbers of a line of the text, valid until the next call; none if it holds anything else.
  /// Lines must be asked for in order.
  std::span<double> parse(std::string_view line);

 private:
  struct Row {
    std::string_view line;
    std::size_t first, count;
  };
  struct alignas(128) Piece {
    std::string_view text;
    std::vector<Row> rows;
    std::vector<double> numbers;
  };

  void read_ahead(const char* from);
  void read_piece(Piece& piece) const;

  std::string_view text_;
  char separator_;
  int most_threads_;
  Content content_;
  std::vector<Piece> pieces_;
  const char* read_until_;
  std::size_t piece_ = 0, row_ = 0;
};

}  // namespace lowroad
