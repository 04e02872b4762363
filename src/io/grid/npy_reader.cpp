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
  std::string_view data;
};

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

NpyHeader read_header(const std::string& file, std::string_view bytes, const ReadOptions& options) {
  if (bytes.size() < 12) throw Failure(file, "the .npy header is cut short");
  if (bytes[6] < 1 || bytes[6] > 3) throw Failure(file, "only .npy versions 1 to 3 can be read");
  const std::size_t start = bytes[6] == 1 ? 10 : 12;
  std::size_t size = 0;
  for (std::size_t place = start; place-- > 8;) {
    size = size << 8U | static_cast<unsigned char>(bytes[place]);
  }
  if (size > bytes.size() - start) throw Failure(file, "the .npy header is cut short");
  const std::string_view text = bytes.substr(start, size);

  NpyHeader header;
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
  header.data = bytes.substr(start + size);
  return header;
}

std::optional<CostType> direct_type(std::string_view code) {
  if (code == "b1" || code == "?") return CostType::u8;
  const auto known = std::find(npy_types.begin(), npy_types.end(), code);
  if (known == npy_types.end()) return std::nullopt;
  return static_cast<CostType>(known - npy_types.begin());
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
Bytes converted(const std::string& file, const NpyHeader& header, Convert convert) {
  const std::size_t count = header.rows * header.cols;
  require_pages(file, "the grid", count * sizeof(To));
  const auto values = std::make_shared<Pages<To>>(count);
  for (std::size_t index = 0; index < count; ++index) {
    std::array<std::byte, sizeof(From)> item{};
    std::memcpy(item.data(), &header.data[index * sizeof(From)], sizeof(From));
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
  const auto direct = direct_type(header.type);
  const bool half = header.type == "f2";
  const bool is_long =
      has_own_long_double && header.type == 'f' + std::to_string(sizeof(long double));
  if (!direct && !half && !is_long) {
    throw Failure(file, "the array's type " + in_quotes(header.type) + " is not a real number");
  }
  const std::uint64_t needed = header.rows * header.cols *
                               (direct ? size_of(*direct)
                                : half ? 2
                                       : sizeof(long double));
  if (needed > header.data.size()) {
    throw Failure(file, "the file is cut short: its header promises " + counted(needed, "byte") +
                            " of cells, but it holds " + std::to_string(header.data.size()));
  }

  Stopwatch watch;
  const CostType type = direct.value_or(half ? CostType::f32 : CostType::f64);
  Bytes cells{header.data, bytes.owner};
  if (half) {
    cells = converted<std::uint16_t, float>(file, header, from_half);
  } else if (!direct) {
    cells = converted<long double, double>(file, header, std::identity());
  } else if (header.swapped) {
    cells = with_stored_type(type, [&]<typename T>(std::type_identity<T>) {
      return converted<T, T>(file, header, std::identity());
    });
  }
  const auto step = static_cast<std::int64_t>(size_of(type));
  const auto rows = static_cast<std::int64_t>(header.rows);
  const auto cols = static_cast<std::int64_t>(header.cols);
  const GridView view(cells.view.data(), type, rows, cols, header.by_columns ? step : cols * step,
                      header.by_columns ? rows * step : step);
  GridFile grid{{view, cells.owner}, "NumPy .npy"};
  if (header.by_columns) grid.stored = in_rows_if_large(grid.stored);
  grid.conversion_seconds = watch.lap();
  if (needed < header.data.size())
    grid.doubts.emplace_back("what follows the first array was not read");
  return grid;
}

}  // namespace lowroad
