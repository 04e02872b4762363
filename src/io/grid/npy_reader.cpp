#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "base/failure.hpp"
#include "base/stopwatch.hpp"
#include "base/strings.hpp"
#include "graph/part.hpp"
#include "graph/stored.hpp"
#include "graph/walls.hpp"
#include "io/common/fields.hpp"
#include "io/common/grid_file.hpp"
#include "io/common/npy.hpp"
#include "io/grid/readers.hpp"
#include "platform/backing.hpp"
#include "platform/files/memory.hpp"
#include "platform/pages.hpp"
#include "platform/processor.hpp"

namespace lowroad {
namespace {

struct NpyHeader {
  std::string_view type;  ///< Such as "f8".
  bool swapped = false;
  bool by_columns = false;
  std::uint64_t rows = 0;
  std::uint64_t cols = 0;
  /// The bytes before the first cell, and of each.
  std::size_t size = 0, cell_size = 0;

  [[nodiscard]] std::uint64_t bytes_of_cells() const { return rows * cols * cell_size; }
};

// The signature, the version and the header's length.
constexpr std::size_t npy_opening = 12;
// NumPy itself reads no more than 10,000 bytes.
constexpr std::size_t longest_npy_header = std::size_t{1} << 20U;

/// What follows `key` in the header, which is a Python dictionary.
std::string_view entry(const std::string& file, std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) {
    throw Failure(file, "the .npy header has no " + in_quotes(key));
  }
  return trimmed(header.substr(colon + 1));
}

void read_shape(const std::string& file, std::string_view text, const ReadOptions& options,
                NpyHeader& header) {
  const std::string_view tuple = text.substr(0, text.find(')') + 1);
  std::vector<std::uint64_t> sides;
  std::string_view rest = tuple;
  for (std::string_view word; !(word = take_word(rest, "(), L")).empty();) {
    const auto side =
        std::all_of(word.begin(), word.end(), is_digit) ? to_number(word) : std::nullopt;
    if (!side || *side > 1e18)
      throw Failure(file, "the .npy shape " + in_quotes(tuple) + " is not valid");
    sides.push_back(static_cast<std::uint64_t>(*side));
  }
  if (sides.size() == 1 && options.shape) sides.insert(sides.begin(), 1);
  if (sides.size() != 2) {
    throw Failure(file, "the array's shape is " + in_quotes(tuple) +
                            ", but a grid has 2 dimensions" +
                            (sides.size() == 1 ? "; see " + options.caller.option("shape") : ""));
  }
  header.rows = sides[0];
  header.cols = sides[1];
  require_shape(file, header.rows, header.cols);
}

std::optional<CostType> direct_type(std::string_view code) {
  if (code == "b1" || code == "?") return CostType::u8;
  const auto known = std::find(npy_types.begin(), npy_types.end(), code);
  if (known == npy_types.end()) return std::nullopt;
  return static_cast<CostType>(known - npy_types.begin());
}

std::size_t size_of_type(const std::string& file, std::string_view code) {
  if (const auto direct = direct_type(code)) return size_of(*direct);
  if (code == "f2") return 2;
  if (has_own_long_double && code == 'f' + std::to_string(sizeof(long double)))
    return sizeof(long double);
  throw Failure(file, "the array's type " + in_quotes(code) + " is not a real number");
}

/// Where the header's dictionary starts and ends.
std::pair<std::size_t, std::size_t> find_header(const std::string& file, std::string_view bytes) {
  if (bytes.size() < npy_opening) throw Failure(file, "the .npy header is cut short");
  if (bytes[6] < 1 || bytes[6] > 3) throw Failure(file, "only .npy versions 1 to 3 can be read");
  const std::size_t start = bytes[6] == 1 ? 10 : 12;
  std::size_t size = 0;
  for (std::size_t place = start; place-- > 8;) {
    size = size << 8U | static_cast<unsigned char>(bytes[place]);
  }
  if (size > longest_npy_header) throw Failure(file, "the .npy header is longer than 1 MiB");
  return {start, start + size};
}

NpyHeader read_header(const std::string& file, std::string_view bytes, const ReadOptions& options) {
  const auto [start, end] = find_header(file, bytes);
  if (end > bytes.size()) throw Failure(file, "the .npy header is cut short");
  const std::string_view text = bytes.substr(start, end - start);

  NpyHeader header;
  header.size = end;
  std::string_view type = entry(file, text, "descr");
  if (type.starts_with('[')) throw Failure(file, "the array holds records, not real numbers");
  header.type = take_word(type, "'\"");
  header.swapped = header.type.starts_with(native_npy_order == '<' ? '>' : '<');
  header.type = trimmed(header.type, "<>|=");
  const std::string_view order = entry(file, text, "fortran_order");
  header.by_columns = order.starts_with("True");
  if (!header.by_columns && !order.starts_with("False")) {
    throw Failure(file, "the .npy header's 'fortran_order' is not True or False");
  }
  read_shape(file, entry(file, text, "shape"), options, header);
  header.cell_size = size_of_type(file, header.type);
  return header;
}

// It may be a second array, more rows, or a sign that the bytes were changed in transit.
Failure surplus_in(const std::string& file, const NpyHeader& header) {
  return {file, "more follows its array of " + std::to_string(header.rows) + " x " +
                    std::to_string(header.cols) +
                    " cells, so it holds several arrays or is damaged; save the one that you want "
                    "in a file of its own"};
}

float from_half(std::uint16_t bits) {
  const int exponent = bits >> 10 & 31;
  const int fraction = bits & 1023;
  const double size = exponent == 31  ? (fraction == 0 ? infinity : std::nan(""))
                      : exponent == 0 ? std::ldexp(fraction, -24)
                                      : std::ldexp(fraction + 1024, exponent - 25);
  return static_cast<float>(bits >> 15 != 0 ? -size : size);
}

template <typename From, typename To, typename Convert>
Bytes converted(const std::string& file, const NpyHeader& header, std::string_view data,
                Convert convert) {
  const std::size_t count = header.rows * header.cols;
  require_pages(file, "the grid", count * sizeof(To));
  const auto values = std::make_shared<Pages<To>>(count);
  for (std::size_t index = 0; index < count; ++index) {
    std::array<std::byte, sizeof(From)> item{};
    std::memcpy(item.data(), &data[index * sizeof(From)], sizeof(From));
    if (header.swapped) std::reverse(item.begin(), item.end());
    (*values)[index] = static_cast<To>(convert(read_stored<From>(item.data())));
  }
  return {{reinterpret_cast<const char*>(values->data()), count * sizeof(To)}, values};
}

GridView transposed(const GridView& grid) {
  return {grid.origin(), grid.type(),       grid.cols(),
          grid.rows(),   grid.col_stride(), grid.row_stride()};
}

// On the disk, a pass in reading order would fetch a piece of the file for every cell.
StoredGrid in_rows_if_large(const StoredGrid& by_columns) {
  const GridView& given = by_columns.view;
  constexpr std::size_t most_bytes_a_cell = 256;
  if (backing() == nullptr || cell_count(given) < std::size_t{1} << 16U ||
      (!has_spilled() && cell_count(given) < backing()->room() / most_bytes_a_cell))
    return by_columns;
  const auto size = static_cast<std::ptrdiff_t>(size_of(given.type()));
  const auto cells = std::make_shared<Pages<std::byte>>(cell_count(given) * size);
  const GridView rows(cells->data(), given.type(), given.rows(), given.cols(), size * given.cols(),
                      size);
  const Pieces pieces(given, {256, 256});
  BoxCopier lines;
  BoxCopier turned;
  for (std::size_t piece = 0; piece < pieces.count(); ++piece) {
    const auto [first, last] = pieces[piece];
    const GridView part =
        transposed(lines.copy(transposed(given), {{first.col, first.row}, {last.col, last.row}}));
    paste_box(turned.copy(part, box_of(part)).origin(), rows, {first, last});
  }
  return {rows, cells};
}

}  // namespace

GridFile read_npy(const std::string& file, const Bytes& bytes, const ReadOptions& options) {
  const NpyHeader header = read_header(file, bytes.view, options);
  const std::string_view data = bytes.view.substr(header.size);
  if (data.size() > header.bytes_of_cells()) throw surplus_in(file, header);
  if (data.size() < header.bytes_of_cells()) {
    throw Failure(file, "the file is cut short: its header promises " +
                            counted(header.bytes_of_cells(), "byte") + " of cells, but it holds " +
                            std::to_string(data.size()));
  }

  const auto direct = direct_type(header.type);
  const bool half = header.type == "f2";
  Stopwatch watch;
  const CostType type = direct.value_or(half ? CostType::f32 : CostType::f64);
  Bytes cells{data, bytes.owner};
  if (half) {
    cells = converted<std::uint16_t, float>(file, header, data, from_half);
  } else if (!direct) {
    cells = converted<long double, double>(file, header, data, std::identity());
  } else if (header.swapped) {
    cells = with_stored_type(type, [&]<typename T>(std::type_identity<T>) {
      return converted<T, T>(file, header, data, std::identity());
    });
  }
  const auto step = static_cast<std::int64_t>(size_of(type));
  const auto rows = static_cast<std::int64_t>(header.rows);
  const auto cols = static_cast<std::int64_t>(header.cols);
  const GridView view(cells.view.data(), type, rows, cols, header.by_columns ? step : cols * step,
                      header.by_columns ? rows * step : step);
  GridFile grid{{view, cells.owner}, "NumPy .npy"};
  grid.is_two_valued = header.type == "b1" || header.type == "?";
  if (header.by_columns) grid.stored = in_rows_if_large(grid.stored);
  grid.conversion_seconds = watch.lap();
  return grid;
}

GridFile read_npy(Input& input, const ReadOptions& options) {
  const std::string& file = input.name();
  const std::size_t end = find_header(file, input.peek(npy_opening)).second;
  const NpyHeader header = read_header(file, input.peek(std::max(end, npy_opening)), options);
  std::uint64_t seen = 0;
  const auto stop_at_surplus = [&](std::string_view piece) {
    seen += piece.size();
    if (seen > header.size + header.bytes_of_cells()) throw surplus_in(file, header);
  };
  return read_npy(file, input.rest(stop_at_surplus), options);
}

}  // namespace lowroad
