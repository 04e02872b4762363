#include "io/tables/cost_rules.hpp"

#include <algorithm>
#include <cmath>

#include "base/strings.hpp"
#include "graph/walls.hpp"
#include "io/common/fields.hpp"

namespace lowroad {
namespace {

std::optional<double> to_bound(std::string_view text) {
  const auto bound = contains(text, ',') ? std::nullopt : to_number(trimmed(text));
  return bound && !std::isnan(*bound) ? bound : std::nullopt;
}

std::optional<CostRule> to_reclass_rule(std::string_view values, std::string_view rest) {
  const std::string_view written = take_word(rest, " \t");
  if (trimmed(values) == "*" && written == "*") {
    return CostRule{CostRule::Rank::all_others, {{-infinity, infinity, 0, 0, true}}};
  }
  const auto cost = to_cost(written);
  if (!cost || (contains(written, ',') && may_group_thousands(written))) return std::nullopt;
  if (trimmed(values) == "*") {
    return CostRule{CostRule::Rank::all_others, {{-infinity, infinity, *cost, *cost}}};
  }
  CostRule rule{CostRule::Rank::grass, {}};
  std::size_t words = 0;
  for (std::string_view word; !(word = take_word(values, " \t")).empty(); ++words) {
    const bool goes_on = same_word(word, "thru") && !rule.ranges.empty();
    const auto value = to_bound(goes_on ? take_word(values, " \t") : word);
    if (!value) return std::nullopt;
    if (!goes_on) rule.ranges.push_back({*value, *value, *cost, *cost});
    CostRange& range = rule.ranges.back();
    range.low = std::min(range.low, *value);
    range.high = std::max(range.high, *value);
  }
  return words > 1 ? std::optional(rule) : std::nullopt;  // One value is an ordinary entry.
}

std::optional<CostRule> to_remap_rule(std::string_view values, std::string_view written) {
  const auto low = to_bound(take_word(values, " \t"));
  const auto high = to_bound(values);
  const auto cost = to_cost(take_word(written, " \t"));
  if (!low || !high || !cost) return std::nullopt;
  return CostRule{CostRule::Rank::plain, {{*low, *high, *cost, *cost}}};
}

std::optional<CostRule> to_recode_rule(const std::vector<std::string_view>& parts) {
  if (parts.size() < 3 || parts.size() > 4) return std::nullopt;
  const auto low = parts[0] == "*" ? -infinity : to_bound(parts[0]);
  const auto high = parts[1] == "*" ? infinity : to_bound(parts[1]);
  const auto cost_at = [](std::string_view text) { return text == "*" ? infinity : to_cost(text); };
  const auto first = cost_at(parts[2]);
  const auto last = cost_at(parts.back());
  if (!low || !high || !first || !last) return std::nullopt;
  const bool is_open = !std::isfinite(*high - *low);
  const auto rank = !is_open            ? CostRule::Rank::grass
                    : *high == infinity ? CostRule::Rank::open_above
                                        : CostRule::Rank::open_below;
  if (*first != *last && (is_open || !std::isfinite(*first + *last))) return std::nullopt;
  return CostRule{rank,
                  {*low <= *high ? CostRange{*low, *high, *first, *last}
                                 : CostRange{*high, *low, *last, *first}}};
}

}  // namespace

std::optional<double> to_cost(std::string_view text) {
  for (const std::string_view wall : {"wall", "missing", "null", "nodata"}) {
    if (same_word(text, wall)) return infinity;
  }
  const auto cost = to_cell(text);
  return cost && std::isnan(*cost) ? infinity : cost;
}

std::optional<CostRule> to_cost_rule(std::string_view line) {
  const std::size_t mark = line.find_first_of("=:");
  if (mark == std::string_view::npos) return std::nullopt;
  if (line[mark] == '=') return to_reclass_rule(line.substr(0, mark), line.substr(mark + 1));
  if (auto rule = to_remap_rule(line.substr(0, mark), line.substr(mark + 1))) return rule;
  return to_recode_rule(fields_of(line, ':', 5));
}

std::optional<CostRange> to_range(std::string_view text) {
  const bool has_dots = text.find("..") != std::string_view::npos;
  const std::size_t mark = has_dots ? text.find("..") : text.find('-', 1);
  if (mark == std::string_view::npos || text == ".." || to_number(text)) return std::nullopt;
  const std::string_view after = text.substr(mark + (has_dots ? 2 : 1));
  const auto low = mark == 0 ? -infinity : to_bound(text.substr(0, mark));
  const auto high = after.empty() && has_dots ? infinity : to_bound(after);
  return low && high && !after.starts_with('.') ? std::optional(CostRange{*low, *high})
                                                : std::nullopt;
}

}  // namespace lowroad
