#include "io/tables/cost_entries.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"

namespace lowroad {

void CostEntries::require_not_negative(const Line& line, std::string_view what, double cost) const {
  if (cost >= 0) return;
  throw Failure(table_.name, line.number,
                in_quotes(what) + " has a negative " + noun_ + "; to block it, write 'wall'");
}

void CostEntries::add(const Line& line, std::string_view key, std::optional<double> value,
                      double cost) {
  require_not_negative(line, key, cost);
  const double held =
      value ? table_.values.emplace(*value, cost).first->second
            : table_.characters.emplace(first_character(key).code, cost).first->second;
  if (held != cost)
    throw Failure(table_.name, line.number, in_quotes(key) + " already has another " + noun_);
}

void CostEntries::add(const Line& line, const CostRule& rule) {
  for (const CostRange& range : rule.ranges) {
    require_not_negative(line, trimmed(line.text), std::min(range.low_cost, range.high_cost));
    if (range.low > range.high) {
      throw Failure(table_.name, line.number,
                    in_quotes(trimmed(line.text)) + " must run from low to high");
    }
    if (rule.rank == CostRule::Rank::grass) {
      table_.values.erase(table_.values.lower_bound(range.low),
                          table_.values.upper_bound(range.high));
    }
    if (rule.rank == CostRule::Rank::all_others && !range.keeps_values)
      add(line, "*", std::nullopt, range.low_cost);
    ranges_.push_back({rule.rank, range, line.number});
  }
}

void CostEntries::require_no_overlap() const {
  const auto overlap =
      std::ranges::adjacent_find(ranges_, [](const RankedRange& higher, const RankedRange& lower) {
        return higher.rank == CostRule::Rank::plain && lower.rank == higher.rank &&
               lower.range.high > higher.range.low;
      });
  if (overlap == ranges_.end()) return;
  throw Failure(table_.name, std::max(overlap[0].line, overlap[1].line),
                "its range overlaps the one on line " +
                    std::to_string(std::min(overlap[0].line, overlap[1].line)));
}

CostTable CostEntries::finish() {
  if (is_empty()) throw Failure(table_.name, "the cost table is empty");
  // Beside other characters, or alone, a star is only a map's character.
  const bool has_numbers =
      !table_.values.empty() || std::ranges::any_of(ranges_, [](const RankedRange& entry) {
        return entry.rank != CostRule::Rank::all_others;
      });
  if (table_.characters.size() > 1 || !has_numbers) {
    std::erase_if(ranges_, [](const RankedRange& entry) {
      return entry.rank == CostRule::Rank::all_others && !entry.range.keeps_values;
    });
  }
  const auto order = [](const RankedRange& entry) {
    const bool is_plain = entry.rank == CostRule::Rank::plain;
    return std::tuple(entry.rank, is_plain ? -entry.range.low : 0, is_plain ? -entry.range.high : 0,
                      entry.line);
  };
  std::ranges::sort(ranges_, {}, order);
  require_no_overlap();
  for (const RankedRange& entry : ranges_) table_.ranges.push_back(entry.range);
  return std::move(table_);
}

}  // namespace lowroad
