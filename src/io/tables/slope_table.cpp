#include "io/tables/readers.hpp"

#include <algorithm>
#include <cmath>

#include "base/angles.hpp"
#include "base/failure.hpp"
#include "base/strings.hpp"
#include "graph/walls.hpp"
#include "io/common/column_name.hpp"
#include "io/common/decimal_marks.hpp"
#include "io/common/fields.hpp"
#include "io/common/headings.hpp"
#include "io/common/lines.hpp"

namespace lowroad {
namespace {

using Fields = std::vector<std::string_view>;

enum class SlopeUnit : char { none, percent, degrees };

struct Steepness {
  double number = 0;
  SlopeUnit unit = SlopeUnit::none;
};

std::optional<Steepness> to_steepness(std::string_view text) {
  text = trimmed(text);
  // The last sign is that of degrees in Latin-1.
  for (const std::string_view unit : {"%", "deg", "degree", "degrees", "°", "\xB0", ""}) {
    const std::size_t digits = text.size() - std::min(unit.size(), text.size());
    if (!same_word(text.substr(digits), unit)) continue;
    const auto number = to_number(trimmed(text.substr(0, digits)));
    if (!number || std::isnan(*number)) break;
    return Steepness{*number, unit.empty()  ? SlopeUnit::none
                              : unit == "%" ? SlopeUnit::percent
                                            : SlopeUnit::degrees};
  }
  return std::nullopt;
}

std::optional<double> rise_of(Steepness steepness) {
  if (steepness.unit == SlopeUnit::percent) return steepness.number / 100;
  if (steepness.unit == SlopeUnit::none || std::abs(steepness.number) > 90) return std::nullopt;
  const Angle angle = angle_of(steepness.number);
  // A table may end at 90 degrees, and its slopes must be finite.
  return angle.sine / std::max(angle.cosine, 6e-17);
}

SlopeUnit unit_named(std::string_view heading) {
  const ColumnName name(heading);
  if (contains(heading, '%') || name.has({"percent", "pct", "per cent"})) return SlopeUnit::percent;
  if (name.has({"rad", "radians"})) return SlopeUnit::none;
  const bool is_angle = name.has({"deg", "degree", "degrees", "angle", "vrma"}) ||
                        mentions(heading, "°") || contains(heading, '\xB0');
  return is_angle ? SlopeUnit::degrees : SlopeUnit::none;
}

// The fields by the first separator that the line has. A unit stays with its number or name.
Fields slope_fields(std::string_view line) {
  for (const char separator : {'\t', ';', '|'}) {
    if (contains(line, separator)) return fields_of(line, separator);
  }
  Fields words = fields_of(line, ' ');
  for (std::size_t at = 0; at + 1 < words.size(); ++at) {
    const std::string_view both = spanning(words[at], words[at + 1]);
    if (!to_slope(both) && !words[at + 1].starts_with('(')) continue;
    words[at] = both;
    words.erase(words.begin() + static_cast<std::ptrdiff_t>(at) + 1);
  }
  // Between spaces, a comma is a decimal mark.
  const bool is_spaced =
      words.size() > 1 && !words[0].ends_with(',') && to_steepness(words[0]) && to_number(words[1]);
  return is_spaced || !contains(line, ',') ? words : fields_of(line, ',');
}

class SlopeReader {
 public:
  SlopeReader(const std::string& name, const Caller& caller, DecimalMarks& marks)
      : name_(name), caller_(caller), marks_(marks) {}

  void read(const Line& line) {
    line_ = line.number;
    const std::string_view text = trimmed(line.text);
    if (text.starts_with("//") || is_empty_row(text)) return;
    if (text.starts_with('#') && !starts_with_error_value(text)) {
      // NumPy writes a header as a comment.
      const Fields names = slope_fields(trimmed(text, "# "));
      if (rows_.empty() && !has_header_ && names.size() == 2 && !reads_as_title(text))
        read_header(names);
      return;
    }
    const std::string_view content = text.substr(0, std::min(text.find(" #"), text.find(" //")));
    const Fields fields = slope_fields(content);
    if (!rows_.empty() || !read_heading(content, fields)) read_row(content, fields);
  }

  SlopeTable finish() {
    const SlopeUnit unit = unit_of_bare_numbers();
    SlopeTable table;
    std::vector<SlopeFactor>& open = table.rows;
    std::optional<double> before;
    bool has_ended = false;
    for (Row row : rows_) {
      line_ = row.line;
      const bool is_bare = row.steepness.unit == SlopeUnit::none;
      if (is_bare) row.steepness.unit = row.steepness.number == 0 ? SlopeUnit::percent : unit;
      const auto slope = rise_of(row.steepness);
      if (!slope || !std::isfinite(*slope)) fail_slope(row.text);
      if (before >= slope) {
        fail("the slope " + in_quotes(row.text) +
             " does not rise from the one before; list each slope once, from the steepest descent "
             "to the steepest climb");
      }
      before = slope;
      // ArcGIS writes an infinite factor as a negative one.
      const bool is_arcgis =
          row.steepness.unit == SlopeUnit::degrees && (is_bare || row.factor == -1);
      if (row.factor < 0 && !is_arcgis)
        fail("the factor is negative; give 0 or more, or to forbid the slope, 'wall'");
      if (row.factor < 0 || row.factor == infinity) {
        has_ended = !open.empty();
      } else {
        if (has_ended) fail("it follows a slope that is forbidden; only a table's ends may be");
        table.is_by_angle &= (is_bare && *slope == 0) || row.steepness.unit == SlopeUnit::degrees;
        open.push_back({*slope, row.factor});
      }
    }
    if (open.size() >= 2) return table;
    throw Failure(name_, "it has " + counted(open.size(), "row") +
                             " with a factor; a table of slopes needs two or more, such as -30%,2 "
                             "and 30%,3");
  }

 private:
  struct Row {
    Steepness steepness;
    double factor;
    std::string_view text;
    std::size_t line;
  };

  [[noreturn]] void fail(const std::string& cause) const { throw Failure(name_, line_, cause); }

  [[noreturn]] void fail_slope(std::string_view text) const {
    fail(
        in_quotes(text) +
        " is not a slope with its unit, such as 30% or 17deg (up to 90deg); write one on each row, "
        "or head the column slope_percent or slope_deg");
  }

  /// By the header, or else degrees in what can only be ArcGIS's file of vertical factors.
  [[nodiscard]] SlopeUnit unit_of_bare_numbers() const {
    double steepest = 0;
    for (const Row& row : rows_) {
      if (row.steepness.unit != SlopeUnit::none) return header_unit_;
      steepest = std::max(steepest, std::abs(row.steepness.number));
    }
    // These may be ratios, which is also how a spreadsheet keeps percentages.
    if (steepest <= 3) return SlopeUnit::none;
    if (header_unit_ != SlopeUnit::none) return header_unit_;
    const bool is_arcgis = (!has_header_ && is_spaced_) || (rows_.front().steepness.number == -90 &&
                                                            rows_.back().steepness.number == 90);
    return is_arcgis ? SlopeUnit::degrees : SlopeUnit::none;
  }

  bool read_heading(std::string_view text, const Fields& fields) {
    if (std::ranges::any_of(fields, [](auto field) { return to_slope(field).has_value(); }))
      return false;
    const Wording wording = wording_of(fields);
    const LineKind kind = kind_of(wording, fields.size() == 2 ? Fit::as_fields : Fit::no);
    if (kind == LineKind::data || wording.has_digit_first || wording.has_run) return false;
    if (kind == LineKind::doubtful) {
      if (!reads_as_title(text)) return false;
      caller_.doubt(name_, passed_over({text, line_}));
      return true;
    }
    const bool is_sentence =
        fields.size() > 2 && text.find_first_of("\t;|,") == std::string_view::npos;
    if (!is_sentence) read_header(fields);
    if (!has_header_ && header_unit_ == SlopeUnit::none) header_unit_ = unit_named(text);
    return true;
  }

  void read_header(const Fields& names) {
    std::vector<std::size_t> slopes, factors, speeds;
    for (std::size_t column = 0; column < names.size(); ++column) {
      const ColumnName name(names[column]);
      if (name.names_speed()) {
        speeds.push_back(column);
      } else if (name.has_ending({"factor", "factors", "multiplier"}) || name.has({"vf"}) ||
                 name.names_cost()) {
        factors.push_back(column);
      } else if (name.has({"slope", "gradient", "grade"}) ||
                 unit_named(names[column]) != SlopeUnit::none) {
        slopes.push_back(column);
      }
    }
    if (factors.empty() && !speeds.empty() && names.size() > 1) {
      fail("its column " + in_quotes(names[speeds[0]]) +
           " holds speeds, but a table of slopes multiplies costs; give the level speed divided by "
           "each speed, under the heading 'factor'");
    }
    if (slopes.empty()) return;
    if (factors.size() > 1) {
      fail("its columns " + in_quotes(names[factors[0]]) + " and " + in_quotes(names[factors[1]]) +
           " could each be the factor; remove or rename one");
    }
    if (factors.empty() && names.size() < 2) return;
    // The same slopes may be given in both units.
    slope_column_ = slopes[0];
    factor_column_ = !factors.empty()                          ? factors[0]
                     : slope_column_ == 1 && names.size() == 2 ? 0
                                                               : slope_column_ + 1;
    columns_ = factors.empty() ? std::max(slope_column_, factor_column_) + 1 : names.size();
    header_unit_ = unit_named(names[slope_column_]);
    has_header_ = true;
  }

  void read_row(std::string_view text, const Fields& fields) {
    if (fields.size() <= std::max(slope_column_, factor_column_))
      fail(in_quotes(text) + " is not a slope and its factor, such as 30%,2.5");
    const std::string_view slope = fields[slope_column_];
    const std::string_view written = fields[factor_column_];
    const auto steepness = to_steepness(slope);
    if (!steepness) fail_slope(slope);
    const bool has_tab = text.find_first_of("\t;") != std::string_view::npos;
    auto factor = marks_.read(written, has_tab ? '\t' : ',', line_);
    if (!factor && same_word(written, "wall")) factor = infinity;
    if (!factor || std::isnan(*factor))
      fail("the factor " + in_quotes(written) + " is not a number");
    if (fields.size() > columns_ && to_number(fields[columns_])) {
      fail("the factor for " + in_quotes(slope) +
           " reads two ways; write one number, with a decimal point and no grouping");
    }
    marks_.witness(trimmed(slope, "% "));
    const char* const gap = slope.data() + slope.size();
    is_spaced_ = is_spaced_ && gap < text.data() + text.size() && is_space(*gap);
    rows_.push_back({*steepness, *factor, slope, line_});
  }

  const std::string& name_;
  const Caller& caller_;
  DecimalMarks& marks_;
  std::size_t line_ = 0;
  std::size_t slope_column_ = 0, factor_column_ = 1, columns_ = 2;
  bool has_header_ = false;
  bool is_spaced_ = true;  // Whether a space or a tab follows every slope.
  SlopeUnit header_unit_ = SlopeUnit::none;
  std::vector<Row> rows_;
};

}  // namespace

std::optional<double> to_slope(std::string_view text) {
  const auto steepness = to_steepness(text);
  return steepness ? rise_of(*steepness) : std::nullopt;
}

SlopeTable read_slope_table(Input& input, const Caller& caller) {
  const Bytes text = plain_text(input);
  DecimalMarks marks;
  for (;;) {
    SlopeReader reader(input.name(), caller, marks);
    for (Lines lines(text.view); const auto line = lines.next_record();) reader.read(*line);
    if (!marks.must_read_again(input.name(), "write it with no grouping, or one more decimal"))
      return reader.finish();
  }
}

}  // namespace lowroad
