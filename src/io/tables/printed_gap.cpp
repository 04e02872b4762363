#include "io/tables/printed_gap.hpp"

namespace lowroad::printout {
namespace {

bool is_like_an_arrow(std::string_view word) {
  return is_one_of(word, {"to", "then", "and", "go", "start", "goal", "end", "v"}) ||
         is_one_of(word, {"up", "down", "left", "right", "u", "d", "l", "r", "diagonal"}) ||
         is_one_of(word, {"north", "south", "east", "west", "n", "s", "e", "w"}) ||
         is_one_of(word,
                   {"northeast", "northwest", "southeast", "southwest", "ne", "nw", "se", "sw"});
}

bool is_name_of_an_end(const Token& word) {
  return word.mentions_any({"start", "begin", "source", "origin", "entrance", "goal", "target",
                            "destination", "finish", "reach", "arriv"}) ||
         is_one_of(word.text, {"from", "between", "entry", "end", "ends", "exit"});
}

}  // namespace

std::vector<Token> telling_tokens(std::string_view gap) {
  std::vector<Token> telling;
  for (Tokens tokens(gap); !tokens.next().is_end();) {
    const Token token = tokens.take();
    if (token.is_number() || (token.is_word() && !is_like_an_arrow(token.text)))
      telling.push_back(token);
  }
  return telling;
}

std::string wording_of(std::string_view gap) {
  std::string wording;
  for (const Token& token : telling_tokens(gap)) {
    for (const char letter : token.is_number() ? "#" : token.text) wording += lower(letter);
    wording += ' ';
  }
  return wording;
}

Gap::Gap(std::string_view text) : wording(wording_of(text)) {
  const std::string_view last_line = text.substr(text.find_last_of("\r\n") + 1);
  tail = wording_of(text.substr(0, text.find_first_of("\r\n")));
  label = wording_of(last_line);
  has_line_end = has_break = last_line.size() < text.size();
  for (Tokens tokens(last_line); !tokens.next().is_end();) {
    const Token token = tokens.take();
    has_break |= token.is_mark(":.!") || (token.is_mark("=") && !tokens.next().is_mark("=>"));
    has_colon |= token.is_mark(":");
    has_word |= token.is_word();
    names_an_end = is_name_of_an_end(token) || (names_an_end && !token.is_number());
    names_a_route |= token.mentions_any({"path", "route"});
  }
  // "Path from start to goal:" introduces all of the route.
  if (names_a_route && has_colon && trimmed(last_line, " \t[").ends_with(':')) names_an_end = false;
}

std::size_t Gap::split_between(const Gap& before, const Gap& after) const {
  if (has_line_end) return tail.size();
  const std::string_view all = wording;
  const auto fits = [&](std::size_t split) {
    return after.tail.starts_with(all.substr(0, split)) &&
           before.label.ends_with(all.substr(split));
  };
  if (fits(0)) return 0;
  constexpr std::size_t longest_caption = 200;
  for (std::size_t split = std::min(all.size(), longest_caption); split > 0; --split) {
    if (all[split - 1] == ' ' && fits(split)) return split;
  }
  return 0;
}

}  // namespace lowroad::printout
