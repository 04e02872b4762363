#include "io/tables/readers.hpp"

#include <algorithm>
#include <cmath>

#include "base/angles.hpp"
#include "base/failure.hpp"
#include "base/strings.hpp"
#include "io/common/fields.hpp"
#include "io/common/headings.hpp"
#include "io/common/lines.hpp"

namespace lowroad {
namespace {

// The fields by the first separator that the line has. A unit stays with its number.
std::vector<std::string_view> slope_fields(std::string_view line) {
  for (const char separator : {'\t', ';', '|'}) {
    if (contains(line, separator)) return fields_of(line, separator);
  }
  std::vector<std::string_view> words = fields_of(line, ' ');
  for (std::size_t at = 0; at + 1 < words.size(); ++at) {
    const std::string_view both = spanning(words[at], words[at + 1]);
    if (!to_slope(both)) continue;
    words[at] = both;
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(at) + 1);
  }
  // Between spaces, a comma is a decimal mark.
  const bool is_spaced = words.size() > 1 && to_slope(words[0]) && to_number(words[1]);
  return is_spaced || !contains(line, ',') ? words : fields_of(line, ',');
}

class SlopeReader {
 public:
  SlopeReader(const std::string& name, const Caller& caller) : name_(name), caller_(caller) {}

  void read(const Line& line) {
    line_ = line;
    const std::string_view text = trimmed(line.text);
    const bool is_comment =
        text.starts_with("//") || (text.starts_with('#') && !starts_with_error_value(text));
    if (is_comment || is_empty_row(text)) return;
    const std::size_t comment = std::min(text.find(" #"), text.find(" //"));
    const std::vector<std::string_view> fields = slope_fields(text.substr(0, comment));
    if (!rows_.empty() || !read_heading(fields)) read_row(fields);
  }

  std::vector<SlopeFactor> finish() {
    if (rows_.size() >= 2) return std::move(rows_);
    throw Failure(name_, "it has " + counted(rows_.size(), "row") +
                             "; a table of slopes needs two or more, such as -30%,2 and 30%,3");
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw Failure(name_, line_.number, cause);
  }

  bool read_heading(const std::vector<std::string_view>& fields) {
    if (std::ranges::any_of(fields,
                            [](std::string_view field) { return to_slope(field).has_value(); }))
      return false;
    const Wording wording = wording_of(fields);
    const LineKind kind = kind_of(wording, fields.size() == 2 ? Fit::as_fields : Fit::no);
    if (kind == LineKind::data || wording.has_digit_first) return false;
    if (kind == LineKind::doubtful) caller_.doubt(name_, passed_over(line_));
    const auto slope = column_mentioning(fields, "slope");
    const auto factor = column_mentioning(fields, "factor");
    if (!factor && fields.size() == 2 && mentions(fields[1], "speed")) {
      caller_.doubt(name_, "its column " + in_quotes(fields[1]) +
                               " was read as factors on the cost, so the fastest slope is the "
                               "dearest; give the level speed divided by each speed");
    }
    const bool is_sentence =
        fields.size() > 2 && line_.text.find_first_of("\t;|,") == std::string_view::npos;
    if (slope && factor && slope != factor && !is_sentence) {
      slope_column_ = *slope;
      factor_column_ = *factor;
      columns_ = fields.size();
    }
    return true;
  }

  void read_row(const std::vector<std::string_view>& fields) {
    if (fields.size() <= std::max(slope_column_, factor_column_)) {
      fail(in_quotes(trimmed(line_.text)) + " is not a slope and its factor, such as 30%,2.5");
    }
    const std::string slope_text = in_quotes(fields[slope_column_]);
    const auto slope = to_slope(fields[slope_column_]);
    if (!slope || !std::isfinite(*slope)) {
      fail(slope_text + " is not a slope with its unit, such as 30% or 17deg (up to 90deg)");
    }
    if (!rows_.empty() && *slope <= rows_.back().slope) {
      fail("the slope " + slope_text +
           " does not rise from the one before; list each slope once, from the steepest descent to "
           "the steepest climb");
    }
    const std::string_view written = fields[factor_column_];
    const auto factor = to_number(written);
    if (!factor || !(*factor >= 0) || std::isinf(*factor)) {
      fail("the factor " + in_quotes(written) +
           (factor && *factor < 0 ? " is negative" : " is not a finite number") +
           "; give 0 or more, and to forbid steep slopes, leave out their rows");
    }
    const bool has_another = fields.size() > columns_ && to_number(fields[columns_]);
    if (has_another || (contains(written, ',') && may_group_thousands(written))) {
      fail("the factor for " + slope_text +
           " reads two ways; write one number, with a decimal point and no grouping");
    }
    rows_.push_back({*slope, *factor});
  }

  const std::string& name_;
  const Caller& caller_;
  Line line_;
  std::size_t slope_column_ = 0, factor_column_ = 1, columns_ = 2;
  std::vector<SlopeFactor> rows_;
};

}  // namespace

std::optional<double> to_slope(std::string_view text) {
  text = trimmed(text);
  // The last is the degree sign in Latin-1.
  for (const std::string_view unit : {"%", "deg", "degree", "degrees", "°", "\xB0"}) {
    const std::size_t digits = text.size() - std::min(unit.size(), text.size());
    if (!same_word(text.substr(digits), unit)) continue;
    const auto number = to_number(trimmed(text.substr(0, digits)));
    if (!number || std::isnan(*number) || (unit != "%" && std::abs(*number) > 90)) break;
    if (unit == "%") return *number / 100;
    const Angle angle = angle_of(*number);
    // A table may end at 90 degrees, and its slopes must be finite.
    return angle.sine / std::max(angle.cosine, 6e-17);
  }
  return std::nullopt;
}

std::vector<SlopeFactor> read_slope_table(Input& input, const Caller& caller) {
  const Bytes text = plain_text(input);
  SlopeReader reader(input.name(), caller);
  for (Lines lines(text.view); const auto line = lines.next_record();) reader.read(*line);
  return reader.finish();
}

}  // namespace lowroad
