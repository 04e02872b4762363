#include "job/options/option.hpp"

#include <algorithm>
#include <array>

#include "job/values.hpp"

namespace lowroad::job {

double Value::number() const { return numbers.empty() ? parse_number(text) : numbers[0]; }

double Value::amount() const {
  if (numbers.empty()) return parse_amount(text);
  if (numbers[0] >= 0) return numbers[0];
  throw Failure("expected a number, 0 or more");
}

std::vector<double> Value::list() const {
  std::vector<double> all(numbers.begin(), numbers.end());
  if (text.empty()) return all;
  for (const std::string_view part : comma_parts(text)) all.push_back(parse_number(part));
  return all;
}

std::size_t Value::choice() const {
  const std::vector<std::string> words = words_of(choices);
  return static_cast<std::size_t>(std::ranges::find(words, parse_choice(text, words)) -
                                  words.begin());
}

Dataset Value::dataset() const { return data != nullptr ? *data : Dataset{parse_path(text)}; }

Destination Value::destination() const {
  return numbers.empty() ? Destination{parse_path(text)} : Destination{.is_returned = truth()};
}

std::string_view name_of(Type type) {
  constexpr std::array names{"flag",  "whole",  "number", "numbers", "choice", "text",  "raster",
                             "table", "places", "paint",  "portals", "output", "folder"};
  return names.at(static_cast<std::size_t>(type));
}

std::string_view name_of(Content content) {
  constexpr std::array names{"none", "amounts", "counts", "classes", "lines", "areas", "picture"};
  return names.at(static_cast<std::size_t>(content));
}

void Option::read(Job& job, Value value) const {
  value.choices = form.choices;
  reader(job, value);
}

std::string Option::description() const {
  std::string text = help;
  if (!form.choices.empty()) text += ": " + listed(words_of(form.choices), " or ");
  if (form.repeats) text += "; repeatable";
  if (*default_text != '\0') text.append(" (default: ").append(default_text).append(")");
  return text;
}

std::span<const OptionGroup> problem_options() {
  static const std::array groups{rule_options(),  terrain_options(), reading_options(),
                                 array_options(), start_options(),   goal_options(),
                                 stop_options(),  place_options()};
  return groups;
}

const Option& option_named(std::string name, std::span<const OptionGroup> groups) {
  std::ranges::replace(name, '_', '-');
  for (const OptionGroup& group : groups) {
    for (const Option& option : group.options) {
      if (option.name == name) return option;
    }
  }
  throw Failure("there is no option " + in_quotes(name));
}

}  // namespace lowroad::job
