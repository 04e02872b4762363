#include "job/grading.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/mistakes.hpp"
#include "base/failure.hpp"
#include "base/format.hpp"
#include "graph/words.hpp"
#include "io/tables/answer_reader.hpp"
#include "io/tables/lane_answer_reader.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::job {
namespace {

// docs/classroom.md states both.
constexpr std::uintmax_t spare_answer_bytes = std::uintmax_t{16} << 20U;
constexpr std::uintmax_t bytes_for_an_item = 64;

void refuse_overlong(const Input& answer, std::size_t most_items) {
  if (!answer.is_named_file()) return;
  const std::uint64_t size = answer.file_size();
  if (size <= spare_answer_bytes + bytes_for_an_item * most_items) return;
  throw Failure(answer.name(), "at " + counted(size, "byte") + ", it is too long to be an answer");
}

/// A failure's message without the file's name, which the report gives already.
std::string cause_in(const Failure& failure, const std::string& path) {
  const std::string name = (path == "-" ? "standard input" : escaped(path)) + ": ";
  const std::string message = failure.what();
  return message.starts_with(name) ? message.substr(name.size()) : message;
}

/// "1,234" is whichever of its two values is nearer to the truth.
double stated_total(const Answer& answer, Checker& checker) {
  if (!answer.total_if_grouped) return answer.total;
  const bool is_grouped = checker.cheapest() > std::sqrt(answer.total * *answer.total_if_grouped);
  return is_grouped ? *answer.total_if_grouped : answer.total;
}

bool is_right_total(double stated, double right) {
  if (right == infinity) return stated == infinity || stated == -1;
  const bool are_whole = stated == std::floor(stated) && right == std::floor(right);
  return std::abs(stated - right) <= (are_whole ? 0 : right * 1e-9);
}

std::string track_fault(std::size_t track, double right, const std::string& answered) {
  return formatted("track {} {}, but the answer {}", track + 1,
                   right == infinity ? "is blocked" : "takes " + to_text(right), answered);
}

}  // namespace

Grade grade_route(Checker& checker, Input& answer) {
  const auto merit_of = [&](const Answer& read) {
    const Checker::Walk walked = checker.walk(read.cells);
    if (walked.fault) return Puzzle::Merit::illegal;
    return checker.first_fault(walked, stated_total(read, checker)) ? Puzzle::Merit::legal
                                                                    : Puzzle::Merit::right;
  };
  const Answer read = read_answer(
      answer,
      {checker.graph().grid,
       [&](Cell first, Cell last) { return checker.joins_the_ends(first, last); }, merit_of});
  const double total = stated_total(read, checker);
  const auto fault = checker.first_fault(checker.walk(read.cells), total);
  if (fault) return {Verdict::wrong, *fault + familiar_mistakes(checker, read.cells, total), total};
  const std::string kind = checker.graph().steps.is_any_angle()
                               ? "a route at most 1% more expensive than lowroad's"
                               : "a cheapest route";
  return {Verdict::correct, kind + ", with a total of " + to_text(total), total};
}

Grade grade_lanes(std::span<const double> totals, Input& answer) {
  const std::vector<double> stated = read_lane_answer(answer, totals.size());
  std::vector<std::string> faults;
  std::size_t right = 0;
  for (std::size_t track = 0; track < std::min(stated.size(), totals.size()); ++track) {
    if (is_right_total(stated[track], totals[track])) {
      ++right;
    } else if (faults.empty()) {
      const std::string said = stated[track] == infinity ? "blocked" : to_text(stated[track]);
      faults.push_back(track_fault(track, totals[track], "says " + said));
    }
  }
  const std::string tracks = counted(totals.size(), "track");
  if (!faults.empty() && stated.size() > totals.size()) {
    throw Failure(answer.name(), "it has " + counted(stated.size(), "number") + " for " + tracks +
                                     ", so it is unclear which are the answers");
  }
  if (faults.empty() && stated.size() < totals.size()) {
    faults.push_back(track_fault(stated.size(), totals[stated.size()], "stops before it"));
  }
  if (stated.size() != totals.size()) {
    faults.push_back("it has " + counted(stated.size(), "number") + " for " + tracks);
  } else if (!faults.empty() && totals.size() > 1) {
    faults.push_back(formatted("it is right on {} of {}", right, tracks));
  }
  const double sum = sum_of_finished(stated);
  if (faults.empty()) return {Verdict::correct, "the right number for " + tracks, sum};
  return {Verdict::wrong, fmt::to_string(fmt::join(faults, "; ")), sum};
}

double sum_of_finished(std::span<const double> totals) {
  double sum = 0;
  for (const double total : totals) sum += total == infinity || total == -1 ? 0 : total;
  return sum;
}

std::vector<Grade> grade_class(std::span<const std::string> paths, std::size_t most_items,
                               const std::function<Grade(Input&)>& grade) {
  std::vector<Grade> grades;
  for (const std::string& path : paths) {
    try {
      Input answer(path);
      refuse_overlong(answer, most_items);
      grades.push_back(grade(answer));
    } catch (const Failure& failure) {
      grades.push_back({Verdict::unreadable, cause_in(failure, path)});
    }
  }
  return grades;
}

}  // namespace lowroad::job
