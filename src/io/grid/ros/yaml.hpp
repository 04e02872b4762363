#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace lowroad {

struct YamlNode {
  enum class Kind : std::uint8_t { scalar, list, mapping };

  Kind kind = Kind::scalar;
  std::size_t line = 0;
  std::string text = {};
  /// A mapping's keys and values alternate. An alias is the node that it names, and not a copy.
  std::vector<const YamlNode*> items = {};
};

/// The nodes of a YAML file's one document, with the root first; none if it is empty.
std::deque<YamlNode> parse_yaml(const std::string& file, std::string_view text);

}  // namespace lowroad
