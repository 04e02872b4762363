#include "flag_words.hpp"

#include "job/values.hpp"

namespace lowroad::web {

job::Request request_for(std::span<const std::string> flags, const Caller& caller) {
  job::Request request(caller);
  const std::string dashes = as_flag("", "");
  for (auto word = flags.begin(); word != flags.end(); ++word) {
    if (!word->starts_with(dashes)) throw Failure(in_quotes(*word) + " is one argument too many");
    const std::size_t equals = word->find('=');
    const job::Option& option = job::option_named(word->substr(0, equals).substr(dashes.size()));
    const std::string flag = as_flag(option.name, "");
    std::string value;
    if (equals != std::string::npos) {
      if (option.placeholder == nullptr) throw Failure(flag + " takes no value");
      value = word->substr(equals + 1);
    } else if (option.placeholder != nullptr) {
      if (++word == flags.end()) throw Failure(flag + " needs a value: " + option.placeholder);
      value = *word;
    }
    job::read_flag(flag, value, [&](const std::string& text) { option.read(request, {text}); });
  }
  request.check_rules();
  return request;
}

}  // namespace lowroad::web
