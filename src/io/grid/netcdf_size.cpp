#include "io/grid/netcdf_size.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "base/failure.hpp"
#include "graph/words.hpp"

namespace lowroad {
namespace {

double padded(double size) { return std::ceil(size / 4) * 4; }

/// Walks the header of versions 1, 2 and 5. Sizes are doubles, which a false one cannot wrap round.
class NetcdfHeader {
 public:
  NetcdfHeader(const std::string& file, std::string_view bytes)
      : file_(file),
        rest_(bytes.substr(4)),
        count_size_(bytes[3] == 5 ? 8 : 4),
        offset_size_(bytes[3] == 1 ? 4 : 8) {}

  double end_of_data() {
    const std::uint64_t records = count();
    for (std::uint64_t left = list_size(); left > 0; --left) {
      skip_name();
      dimensions_.push_back(static_cast<double>(count()));
    }
    skip_attributes();
    for (std::uint64_t left = list_size(); left > 0; --left) read_variable();
    const bool is_streamed = records == ~std::uint64_t{0} >> (64 - 8 * count_size_);
    if (records == 0 || is_streamed) return fixed_end_;
    // A lone variable's records are not padded.
    double record_size = 0;
    for (const double size : record_parts_)
      record_size += record_parts_.size() > 1 ? padded(size) : size;
    return std::max(fixed_end_, first_record_end_ + static_cast<double>(records - 1) * record_size);
  }

 private:
  std::string_view take(double size) {
    if (size > static_cast<double>(rest_.size()))
      throw Failure(file_, "its NetCDF header is cut short");
    const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(size));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::uint64_t number(unsigned size) {
    std::uint64_t value = 0;
    for (const unsigned char byte : take(size)) value = value << 8U | byte;
    return value;
  }

  std::uint64_t count() { return number(count_size_); }

  std::uint64_t list_size() {
    take(4);  // Its tag.
    return count();
  }

  void skip_name() { take(padded(static_cast<double>(count()))); }

  template <typename Sizes>
  [[nodiscard]] double entry(const Sizes& sizes, std::uint64_t index) const {
    if (index >= sizes.size()) throw Failure(file_, "its NetCDF header is corrupt");
    return sizes[index];
  }

  double type_size() { return entry(std::array{1, 1, 2, 4, 4, 8, 1, 2, 4, 8, 8}, number(4) - 1); }

  void skip_attributes() {
    for (std::uint64_t left = list_size(); left > 0; --left) {
      skip_name();
      const double size = type_size();
      take(padded(size * static_cast<double>(count())));
    }
  }

  void read_variable() {
    skip_name();
    double size = 1;
    bool has_records = false;
    for (std::uint64_t left = count(); left > 0; --left) {
      const double length = entry(dimensions_, count());
      has_records |= length == 0;
      size = std::min(size * std::max(length, 1.0), 1e30);
    }
    skip_attributes();
    size *= type_size();
    count();  // Its stated size, which may have overflowed.
    double& end = has_records ? first_record_end_ : fixed_end_;
    end = std::max(end, static_cast<double>(number(offset_size_)) + size);
    if (has_records) record_parts_.push_back(size);
  }

  const std::string& file_;
  std::string_view rest_;
  unsigned count_size_;
  unsigned offset_size_;
  std::vector<double> dimensions_;
  std::vector<double> record_parts_;
  double fixed_end_ = 0;
  double first_record_end_ = 0;
};

}  // namespace

void require_whole_netcdf(const std::string& file, std::string_view bytes) {
  if (!bytes.starts_with("CDF\1") && !bytes.starts_with("CDF\2") && !bytes.starts_with("CDF\5"))
    return;
  const double end = NetcdfHeader(file, bytes).end_of_data();
  if (end <= static_cast<double>(bytes.size())) return;
  throw Failure(file, "the file is cut short: its header promises " + to_text(end) +
                          " bytes, but it holds " + std::to_string(bytes.size()));
}

}  // namespace lowroad
