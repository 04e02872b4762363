#include "io/grid/ros/yaml.hpp"

#include <yaml.h>

#include <algorithm>
#include <map>
#include <new>

#include "base/failure.hpp"

namespace lowroad {
namespace {

// libyaml takes time for each open bracket at every token, and its own loader has no such limit.
constexpr std::size_t deepest_yaml = 64;

class YamlParser {
 public:
  YamlParser(const std::string& file, std::string_view text) : file_(file), text_(text) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_input_string(
        &parser_, reinterpret_cast<const unsigned char*>(text.empty() ? "" : text.data()),
        text.size());
  }
  YamlParser(const YamlParser&) = delete;
  YamlParser& operator=(const YamlParser&) = delete;
  ~YamlParser() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  std::deque<YamlNode> parse() {
    while (next() != YAML_STREAM_END_EVENT) {
      switch (event_.type) {
        case YAML_SCALAR_EVENT: add_scalar(); break;
        case YAML_ALIAS_EVENT: add_alias(); break;
        case YAML_SEQUENCE_START_EVENT:
          open(YamlNode::Kind::list, event_.data.sequence_start.anchor);
          break;
        case YAML_MAPPING_START_EVENT:
          open(YamlNode::Kind::mapping, event_.data.mapping_start.anchor);
          break;
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT: open_.pop_back(); break;
        default: break;
      }
    }
    return std::move(nodes_);
  }

 private:
  static const char* chars(const yaml_char_t* text) { return reinterpret_cast<const char*>(text); }
  [[nodiscard]] std::size_t line() const { return event_.start_mark.line + 1; }

  yaml_event_type_t next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return event_.type;
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    // A byte that is not UTF-8 has only an offset.
    const std::size_t before =
        parser_.error == YAML_READER_ERROR
            ? std::ranges::count(text_.substr(0, parser_.problem_offset), '\n')
            : parser_.problem_mark.line;
    std::string cause = std::string("it is not valid YAML: ") + parser_.problem;
    if (parser_.context != nullptr && parser_.context_mark.line != before) {
      cause += std::string(", ") + parser_.context + " from line " +
               std::to_string(parser_.context_mark.line + 1);
    }
    throw Failure(file_, before + 1, cause);
  }

  YamlNode& add(YamlNode::Kind kind, const yaml_char_t* anchor) {
    if (open_.empty() && !nodes_.empty())
      throw Failure(file_, line(), "a second YAML document starts here; keep one in a file");
    YamlNode& node = nodes_.emplace_back(YamlNode{kind, line()});
    if (!open_.empty()) open_.back()->items.push_back(&node);
    if (anchor != nullptr) anchors_[chars(anchor)] = &node;
    return node;
  }

  void open(YamlNode::Kind kind, const yaml_char_t* anchor) {
    if (open_.size() == deepest_yaml) throw Failure(file_, line(), "it is nested too deeply");
    open_.push_back(&add(kind, anchor));
  }

  void add_scalar() {
    const auto& scalar = event_.data.scalar;
    if (open_.empty() && scalar.length == 0) return;  // An empty document.
    add(YamlNode::Kind::scalar, scalar.anchor).text.assign(chars(scalar.value), scalar.length);
  }

  void add_alias() {
    const std::string name = chars(event_.data.alias.anchor);
    const auto named = anchors_.find(name);
    if (named == anchors_.end() || open_.empty())
      throw Failure(file_, line(), "the alias " + in_quotes(name) + " has no anchor");
    open_.back()->items.push_back(named->second);
  }

  const std::string& file_;
  std::string_view text_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::deque<YamlNode> nodes_;
  std::vector<YamlNode*> open_;
  std::map<std::string, const YamlNode*> anchors_;
};

}  // namespace

std::deque<YamlNode> parse_yaml(const std::string& file, std::string_view text) {
  // OpenCV starts its files with "%YAML:1.0", which libyaml would refuse.
  if (text.starts_with("%YAML"))
    text.remove_prefix(std::min(text.find_first_of("\r\n"), text.size()));
  return YamlParser(file, text).parse();
}

}  // namespace lowroad
