#include "io/text/legend.hpp"

#include "core/walls.hpp"
#include "io/utf8.hpp"

namespace lowroad {

Legend::Legend(const ReadOptions& options, Style style) : others_(options.table.characters) {
  const bool plain = style == Style::plain;
  const Walls walls(CostType::f64, options.walls);
  for (const unsigned char open : std::string_view(plain ? ".SE" : ".GS")) {
    ascii_[open] = walls.cost_of(1);
  }
  for (const unsigned char wall : std::string_view(plain ? "#X" : "#X@OTW"))
    ascii_[wall] = infinity;
  for (int digit = 0; digit < 10; ++digit) {
    const auto entry = options.table.values.find(digit);
    const double value = walls.cost_of(digit);
    const bool listed = value < infinity && entry != options.table.values.end();
    ascii_['0' + digit] = listed ? entry->second : value;
  }
  for (const auto& [code, cost] : others_) {
    if (code < ascii_.size()) ascii_[code] = cost;
  }
}

bool Legend::covers(std::string_view text) const {
  while (!text.empty()) {
    const Character next = first_character(text);
    if (!cost_of(next.code)) return false;
    text.remove_prefix(next.size);
  }
  return true;
}

bool Legend::keeps_digits() const {
  for (int digit = 0; digit < 10; ++digit) {
    if (ascii_['0' + digit] != digit) return false;
  }
  return true;
}

}  // namespace lowroad
