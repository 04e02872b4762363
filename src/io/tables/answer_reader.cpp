// A text is read as each route that it could hold, the likeliest first. They differ only in what
// they take for an echo of the question, so a wrong route is wrong in all of them.

#include "io/tables/answer_reader.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "io/tables/printed_grid.hpp"
#include "io/tables/printed_route.hpp"
#include "io/tables/printed_total.hpp"

namespace lowroad {
namespace {

class AnswerReader {
 public:
  AnswerReader(Input& input, const Puzzle& puzzle) : text_(input), puzzle_(puzzle) {}

  Answer read() && {
    const std::string_view echo =
        puzzle_.grid ? printout::echo_of(*puzzle_.grid, text_.all()) : std::string_view();
    read_around(echo);
    // A short route can have the same numbers as a small grid.
    if (!echo.empty() && merit_ != Puzzle::Merit::right) read_around({});
    if (merit_ != Puzzle::Merit::right && failure_) throw Failure(*failure_);
    return std::move(best_.value());
  }

 private:
  /// A failure counts only if nothing likelier has been read.
  void attempt(const std::function<void()>& read) try {
    if (merit_ != Puzzle::Merit::right) read();
  } catch (const Failure& failure) {
    if (!best_ && !failure_) failure_ = failure.what();
  }

  void read_around(std::string_view echo) {
    attempt([&] {
      const printout::RouteFinder finder(text_, echo, puzzle_);
      for (const printout::PrintedRoute& route : finder.routes()) {
        attempt([&] { read_total(finder, route); });
      }
    });
  }

  void read_total(const printout::RouteFinder& finder, const printout::PrintedRoute& route) {
    const std::vector<std::string_view> parts = finder.text_around(route);
    Answer answer;
    answer.cells.reserve(route.cells.size());
    for (const printout::PrintedCell& printed : route.cells) answer.cells.push_back(printed.cell);
    // The total may happen to equal a side of the grid.
    const Cell size = puzzle_.grid ? Cell{puzzle_.grid->rows(), puzzle_.grid->cols()} : Cell{};
    for (const std::optional<Cell> echoed : {std::optional(size), std::optional<Cell>()}) {
      const printout::PrintedTotal total = printout::total_in(text_, parts, echoed);
      answer.total = total.value;
      answer.total_if_grouped = total.if_grouped;
      const Puzzle::Merit merit = puzzle_.merit_of(answer);
      if (merit == Puzzle::Merit::illegal && route.is_only_named_ends)
        text_.fail_at(route.cells.front().text, "names the ends, but no cells lead between them");
      if (!best_ || merit > merit_) {
        best_ = answer;
        merit_ = merit;
      }
      if (merit != Puzzle::Merit::legal) return;
    }
  }

  printout::Text text_;
  const Puzzle& puzzle_;
  std::optional<Answer> best_;
  Puzzle::Merit merit_ = Puzzle::Merit::illegal;
  std::optional<std::string> failure_;
};

}  // namespace

Answer read_answer(Input& input, const Puzzle& puzzle) {
  return AnswerReader(input, puzzle).read();
}

}  // namespace lowroad
