// Expat reads nothing but the bytes that it is given, so a DTD is never fetched.

#include <expat.h>

#include <exception>
#include <memory>
#include <new>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "io/grid/tiled/parts.hpp"
#include "io/grid/tiled/tiled_map.hpp"

namespace lowroad {
namespace tiled {
namespace {

using XmlParser = std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)>;

/// The text is UTF-8 by now, whatever its declaration says.
XmlParser new_xml_parser(void* user) {
  XmlParser parser(XML_ParserCreate("UTF-8"), XML_ParserFree);
  if (!parser) throw std::bad_alloc();
  XML_SetUserData(parser.get(), user);
  return parser;
}

class TmxParser {
 public:
  explicit TmxParser(const std::string& file) : file_(file) {
    XML_SetElementHandler(parser_.get(), call<&TmxParser::start>, call<&TmxParser::end>);
    XML_SetCharacterDataHandler(parser_.get(), call<&TmxParser::add_text>);
    XML_SetStartDoctypeDeclHandler(parser_.get(), call<&TmxParser::weigh_doctype>);
    XML_SetSkippedEntityHandler(parser_.get(), call<&TmxParser::refuse_entity>);
  }

  Parts parse(std::string_view text) {
    // XML allows nothing before its declaration.
    for (; !text.empty() && is_space(text.front()); text.remove_prefix(1))
      first_line_ += text.front() == '\n' ? 1 : 0;
    do {
      // Large, since some releases of Expat scan an unfinished tag again with each piece.
      const std::string_view piece = text.substr(0, std::size_t{64} << 20U);
      text.remove_prefix(piece.size());
      if (XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()),
                    text.empty() ? 1 : 0) != XML_STATUS_OK) {
        if (fault_) std::rethrow_exception(fault_);
        fail(std::string("it is not valid XML: ") +
             XML_ErrorString(XML_GetErrorCode(parser_.get())));
      }
    } while (!text.empty());
    return std::move(parts_);
  }

 private:
  enum class Holds : std::uint8_t { layers, data, tiles, nothing };
  struct Element {
    Holds holds = Holds::nothing;
    Part* part = nullptr;
  };

  /// An exception must not pass through the library.
  template <auto Handle, typename... Arguments>
  static void call(void* user, Arguments... arguments) {
    auto& self = *static_cast<TmxParser*>(user);
    try {
      if (!self.fault_) (self.*Handle)(arguments...);
    } catch (...) {
      self.fault_ = std::current_exception();
      XML_StopParser(self.parser_.get(), XML_FALSE);
    }
  }

  [[nodiscard]] std::size_t line() const {
    return first_line_ - 1 + XML_GetCurrentLineNumber(parser_.get());
  }
  [[noreturn]] void fail(const std::string& cause) const { throw Failure(file_, line(), cause); }

  void weigh_doctype(const char* /*name*/, const char* /*system*/, const char* /*public_id*/,
                     int has_declarations) {
    if (has_declarations != 0)
      fail("its DOCTYPE has declarations, such as entities, which a Tiled map never has");
  }

  void refuse_entity(const char* name, int /*is_parameter*/) {
    fail("the entity " + in_quotes(name) + " is not defined");
  }

  static void add_fields(Part& part, const char** attributes) {
    for (; *attributes != nullptr; attributes += 2)
      part.fields.emplace(attributes[0], attributes[1]);
  }

  Part* add_part(const Part* parent, std::string_view type, const char** attributes) {
    Part& part = parts_.emplace_back(Part{parent, line(), {{"type", std::string(type)}}});
    part.is_chunk = type == "chunk";
    add_fields(part, attributes);
    return &part;
  }

  void add_tile(Part& part, const char** attributes) const {
    while (*attributes != nullptr && std::string_view(*attributes) != "gid") attributes += 2;
    part.ids.push_back(*attributes != nullptr ? to_id(file_, line(), attributes[1]) : 0);
  }

  Element opened(std::string_view name, const char** attributes) {
    if (open_.empty()) {
      if (name != "map") fail("it is not a Tiled map: it holds " + in_quotes(name) + ", not 'map'");
      return {Holds::layers, add_part(nullptr, name, attributes)};
    }
    const auto [holds, part] = open_.back();
    if (holds == Holds::layers) {
      if (name == "group") return {Holds::layers, add_part(part, name, attributes)};
      if (name == "layer") return {Holds::data, add_part(part, "tilelayer", attributes)};
      if (name == "objectgroup" || name == "imagelayer") add_part(part, name, attributes);
    } else if (holds == Holds::data && name == "data") {
      add_fields(*part, attributes);
      return {Holds::tiles, part};
    } else if (holds == Holds::tiles) {
      if (name == "chunk" && !part->is_chunk)
        return {Holds::tiles, add_part(part, name, attributes)};
      if (name == "tile") add_tile(*part, attributes);
    }
    return {};
  }

  void start(const char* name, const char** attributes) {
    if (open_.size() == deepest_nesting) fail("it is nested too deeply");
    open_.push_back(opened(name, attributes));
  }

  void end(const char* /*name*/) { open_.pop_back(); }

  void add_text(const char* text, int size) {
    const auto [holds, part] = open_.back();
    const std::string_view piece(text, static_cast<std::size_t>(size));
    if (holds != Holds::tiles || (part->text.empty() && trimmed(piece).empty())) return;
    if (part->text.empty()) part->text_line = line();
    part->text += piece;
  }

  const std::string& file_;
  XmlParser parser_ = new_xml_parser(this);
  std::size_t first_line_ = 1;
  std::exception_ptr fault_;
  Parts parts_;
  std::vector<Element> open_;
};

/// Empty if the start of the text is not XML, or does not reach it.
std::string root_element_of(std::string_view start) {
  std::string root;
  const XmlParser parser = new_xml_parser(&root);
  XML_SetStartElementHandler(parser.get(), [](void* user, const char* name, const char**) {
    if (auto& first = *static_cast<std::string*>(user); first.empty()) first = name;
  });
  XML_Parse(parser.get(), start.data(), static_cast<int>(start.size()), 1);
  return root;
}

}  // namespace

Parts parse_tmx(const std::string& file, std::string_view text) {
  return TmxParser(file).parse(text);
}

}  // namespace tiled

bool is_tmx(std::string_view start, std::string_view ending) {
  start = trimmed(start);
  return start.starts_with('<') && (ending == ".tmx" || tiled::root_element_of(start) == "map");
}

}  // namespace lowroad
