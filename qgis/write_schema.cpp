// Prints the schema of options as the JSON that lowroad_qgis/schema.py reads.

#include <cstdio>

#include "io/write/json_writer.hpp"
#include "job/commands/command.hpp"

namespace lowroad::job {
namespace {

void write_words(JsonWriter& json, std::string_view words) {
  json.begin_array();
  if (!words.empty()) {
    for (const std::string& word : words_of(words)) json.value(word);
  }
  json.end_array();
}

void write_options(JsonWriter& json, std::span<const Option> options, bool are_arguments) {
  for (const Option& option : options) {
    json.begin_object();
    json.member("name", std::string_view(option.name));
    json.member("type", name_of(option.form.type));
    json.member("placeholder", std::string_view(option.form.placeholder));
    write_words(json.key("choices"), option.form.choices);
    json.member("repeats", option.form.repeats);
    json.member("content", name_of(option.form.content));
    json.member("layer", option.form.layer);
    json.member("help", std::string_view(option.help));
    json.member("default", std::string_view(option.default_text));
    json.member("is_argument", are_arguments);
    json.end_object();
  }
}

void write_schema() {
  NumberText text([](std::string_view part) { std::fwrite(part.data(), 1, part.size(), stdout); });
  JsonWriter json(text);
  json.begin_object();
  json.member("version", std::string_view(LOWROAD_VERSION));
  json.key("commands").begin_array();
  for (const Command& command : commands()) {
    if (command.title.empty()) continue;
    json.begin_object();
    json.member("name", std::string_view(command.name));
    json.member("title", command.title);
    json.member("summary", std::string_view(command.summary));
    write_words(json.key("common"), command.common);
    json.key("options").begin_array();
    write_options(json, command.arguments, true);
    for (const OptionGroup& group : command.groups) write_options(json, group.options, false);
    json.end_array();
    json.end_object();
  }
  json.end_array();
  json.end_object();
  text.end_line();
}

}  // namespace
}  // namespace lowroad::job

int main() { lowroad::job::write_schema(); }
