#include "io/tables/printout.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/utf8.hpp"
#include "io/common/lines.hpp"

namespace lowroad::printout {
namespace {

/// 0 for a character that belongs in a word.
char mark_for(char32_t code) {
  if (code >= 0xFF01 && code <= 0xFF5E) {  // The wide forms of ASCII.
    const auto narrow = static_cast<char>(code - 0xFEE0);
    return is_letter(narrow) || is_digit(narrow) ? '\0' : narrow;
  }
  if (code >= 0x80) {
    const bool is_symbol =
        code < 0xC0 || (code >= 0x2000 && code < 0x3040) || code == 0xFE0F || code >= 0x1F000;
    return is_symbol ? '>' : '\0';
  }
  const auto letter = static_cast<char>(code);
  if (is_letter(letter) || is_digit(letter)) return '\0';
  return letter == '\0' ? '?' : letter;
}

std::size_t end_of_word(std::string_view text, std::size_t at) {
  while (at < text.size()) {
    const Character next = first_character(text.substr(at));
    if (mark_for(next.code) != 0) break;
    at += next.size;
  }
  return at;
}

/// 0 if `text` starts with none. A comma is no part of one, since it also parts a cell.
std::size_t size_of_number(std::string_view text, bool may_have_prefix) {
  const auto is_at = [&](std::size_t at, std::string_view letters) {
    return at < text.size() && contains(letters, text[at]);
  };
  const auto digits_from = [&](std::size_t at) {
    std::size_t end = at;
    while (end < text.size() && is_digit(text[end])) ++end;
    return end - at;
  };
  const std::size_t sign = may_have_prefix && is_at(0, "+-") ? 1 : 0;
  std::size_t end = sign + digits_from(sign);
  if ((end > sign || may_have_prefix) && is_at(end, ".") && digits_from(end + 1) > 0) {
    end += 1 + digits_from(end + 1);
  }
  if (end == sign) return 0;
  const std::size_t exponent = end + (is_at(end + 1, "+-") ? 2 : 1);
  if (is_at(end, "eE") && digits_from(exponent) > 0) end = exponent + digits_from(exponent);
  return end;
}

std::size_t size_of_blank(std::string_view text) {
  if (text.starts_with("\x1b[")) {
    const std::size_t end = text.find_first_not_of("0123456789;", 2);
    if (end != std::string_view::npos && is_letter(text[end])) return end + 1;
  }
  return !text.empty() && is_space(text[0]) && text[0] != '\r' && text[0] != '\n' ? 1 : 0;
}

/// `is_joined` says that `text` directly follows a word, a number or a dot, as the "-1" of "0-1".
Token first_token(std::string_view text, bool is_joined) {
  using Kind = Token::Kind;
  if (text.empty()) return {Kind::end, text};
  if (text[0] == '\r' || text[0] == '\n') {
    return {Kind::line_end, text.substr(0, text.starts_with("\r\n") ? 2 : 1)};
  }
  const std::size_t number = size_of_number(text, !is_joined);
  const std::size_t word = end_of_word(text, number);
  if (word > 0) return {word == number ? Kind::number : Kind::word, text.substr(0, word)};
  const Character symbol = first_character(text);
  return {Kind::mark, text.substr(0, symbol.size), mark_for(symbol.code)};
}

}  // namespace

bool Token::mentions_any(std::initializer_list<std::string_view> stems) const {
  return is_word() && std::ranges::any_of(stems, [&](auto stem) { return mentions(text, stem); });
}

Token Tokens::take() {
  last_ = next_;
  bool is_joined = last_.is_word() || last_.is_number() || last_.is_mark(".-");
  while (const std::size_t blank = size_of_blank(rest_)) {
    rest_.remove_prefix(blank);
    is_joined = false;
  }
  next_ = first_token(rest_, is_joined);
  rest_.remove_prefix(next_.text.size());
  return last_;
}

Token Tokens::after_next() const {
  Tokens ahead = *this;
  ahead.take();
  return ahead.next();
}

bool Tokens::take_mark(std::string_view marks) {
  if (!next_.is_mark(marks)) return false;
  take();
  return true;
}

std::string_view take_with_commas(Tokens& tokens) {
  const Token first = tokens.take();
  while (tokens.next().is_mark(",") && touches(tokens.last(), tokens.next()) &&
         tokens.after_next().is_number() && touches(tokens.next(), tokens.after_next())) {
    tokens.take();
    tokens.take();
  }
  return spanning(first.text, tokens.last().text);
}

bool is_about_the_run(const Token& word) {
  if (same_word(word.text, "times")) return false;
  return word.mentions_any({"time", "elapsed", "second", "memory"}) ||
         is_one_of(word.text, {"ms", "ns", "sec", "secs", "code", "status", "seed"});
}

bool numbers_the_work(const Token& word) {
  return is_one_of(word.text, {"lab", "homework", "assignment", "exercise", "problem", "project",
                               "task", "week", "part", "version"});
}

bool is_numpy_wrapping(const Token& word) {
  return word.text == "np" || (word.mentions_any({"int", "float"}) && is_digit(word.text.back()));
}

Text::Text(Input& input) : name_(input.name()), bytes_(plain_text(input)) {}

std::size_t Text::line_of(std::string_view part) const {
  std::size_t number = 1;
  for (Lines lines(all()); const auto line = lines.next_any();) {
    if (line->text.data() > part.data()) break;
    number = line->number;
  }
  return number;
}

void Text::fail(const std::string& cause) const { throw Failure(name_, cause); }

void Text::fail_at(std::string_view part, const std::string& cause) const {
  const std::string_view onward = spanning(part, all());
  const std::string_view quoted = trimmed(onward.substr(0, onward.find_first_of("\r\n")));
  throw Failure(name_, line_of(part), in_quotes(quoted) + ' ' + cause);
}

}  // namespace lowroad::printout
