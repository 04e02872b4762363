#include "generate/generate.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace lowroad::generate {
namespace {

/// Gathers small pieces, so that the sink is called seldom.
class Text {
 public:
  explicit Text(const Sink& sink) : sink_(sink) {}

  void put(char letter) {
    text_ += letter;
    if (text_.size() >= 1U << 16U) flush();
  }

  void put_number(std::uint64_t number, std::size_t least_digits = 1) {
    std::array<char, 20> digits{};
    const char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    for (std::size_t size = end - digits.data(); size < least_digits; ++size) put('0');
    for (const char* digit = digits.data(); digit != end; ++digit) put(*digit);
  }

  void flush() {
    sink_(text_);
    text_.clear();
  }

 private:
  const Sink& sink_;
  std::string text_;
};

/// `put_cell(text, value, is_last_in_row)` writes each cell.
template <typename PutCell>
void write_rows(const GridView& grid, const Sink& sink, const PutCell& put_cell) {
  Text text(sink);
  for (std::int32_t row = 0; row < grid.rows(); ++row) {
    for (std::int32_t col = 0; col < grid.cols(); ++col) {
      put_cell(text, grid.at({row, col}), col + 1 == grid.cols());
    }
    text.put('\n');
  }
  text.flush();
}

}  // namespace

void write_rooms(const GridView& grid, std::uint32_t most, char separator, const Sink& sink) {
  const std::size_t digits = std::to_string(most).size();
  write_rows(grid, sink, [&](Text& text, double room, bool last) {
    text.put_number(static_cast<std::uint64_t>(room), digits);
    if (!last) text.put(separator);
    // With no separator at all, a lone column would read as a cell for each digit.
    if (grid.cols() == 1 && digits > 1) text.put(',');
  });
}

void write_hundredths(const GridView& grid, char separator, const Sink& sink) {
  write_rows(grid, sink, [&](Text& text, double cost, bool last) {
    const auto hundredths = static_cast<std::uint64_t>(std::llround(cost * 100));
    text.put_number(hundredths / 100);
    text.put('.');
    text.put_number(hundredths % 100, 2);
    if (!last) text.put(separator);
  });
}

void write_map(const GridView& grid, const Sink& sink) {
  write_rows(grid, sink, [](Text& text, double cost, bool /*last*/) {
    text.put(std::isinf(cost) ? '#' : '.');
  });
}

void write_track(std::int64_t length, std::int32_t lanes, Random& random, const Sink& sink,
                 std::span<const std::int32_t> opening) {
  Text text(sink);
  text.put_number(static_cast<std::uint64_t>(length));
  text.put('\n');
  for (std::int64_t point = 0; point <= length; ++point) {
    const std::int32_t lane = point < std::ssize(opening) ? opening[static_cast<std::size_t>(point)]
                                                          : manhole(point, length, lanes, random);
    text.put_number(static_cast<std::uint64_t>(lane));
    text.put(point < length ? ' ' : '\n');
  }
  text.flush();
}

}  // namespace lowroad::generate
