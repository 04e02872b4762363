#include "io/tables/printed_run.hpp"

#include <algorithm>
#include <map>

#include "io/tables/printed_gap.hpp"

namespace lowroad::printout {
namespace {

/// Tries the run of cells from `first` to `last`.
class RunTrial {
 public:
  RunTrial(std::span<const PrintedCell> cells, std::string_view text, const Puzzle& puzzle,
           std::span<const Cell> ends)
      : cells_(cells), text_(text), puzzle_(puzzle), ends_(ends) {}

  bool may_be_route(std::size_t first, std::size_t last) {
    first_ = first;
    last_ = last;
    if (first == last && !puzzle_.joins_the_ends(cell(first), cell(last))) return false;
    joint_ = first < last ? &gap(first + 1) : &no_gap_;
    split_ = split_of_joint();
    for (std::size_t at = 0; at < first; ++at) {
      if (!is_incidental(at)) return false;
    }
    for (std::size_t at = last + 1; at < cells_.size(); ++at) {
      if (!is_incidental(at)) return false;
    }
    // The rest of a long route is checked only if it is read.
    for (std::size_t at = 0; at < std::min(last - first, most_cells_apart); ++at) {
      if (gap(first + 1 + at).wording != joint_->wording ||
          gap(last - at).wording != joint_->wording)
        return false;
    }
    // Words between two cells alone are more likely to end a heading.
    if (last == first + 1 && !joint_->wording.empty() && !is_captioned(first) &&
        !is_captioned(last))
      return false;
    return (first == 0 || is_apart(first - 1, first)) &&
           (last + 1 == cells_.size() || is_apart(last + 1, last));
  }

  PrintedRoute route(std::size_t first, std::size_t last) {
    bool are_named = last - first < most_cells_apart;
    for (std::size_t at = first; at <= last && are_named; ++at)
      are_named = is_named(at) && (cell(at) == cell(first) || cell(at) == cell(last));
    return {cells_.subspan(first, last - first + 1), are_named};
  }

 private:
  [[nodiscard]] Cell cell(std::size_t at) const { return cells_[at].cell; }

  /// The one before the cell `at`.
  const Gap& gap(std::size_t at) {
    return gaps_.try_emplace(at, text_before(cells_, at, text_)).first->second;
  }

  /// Its kind of bracket, or else what parts its numbers.
  [[nodiscard]] std::string_view style(std::size_t at) const {
    const std::string_view text = cells_[at].text;
    return is_bracketed(cells_[at]) ? text.substr(0, 1) : trimmed(text, "-0123456789");
  }

  [[nodiscard]] bool is_an_end(std::size_t at) const {
    return cell(at) == cell(first_) || cell(at) == cell(last_) ||
           std::ranges::find(ends_, cell(at)) != ends_.end();
  }

  /// As both are in "from (0,0) to (2,2)".
  bool is_named(std::size_t at) {
    return gap(at).names_an_end ||
           (at > 0 && gap(at - 1).names_an_end && !gap(at).has_break && gap(at).wording.empty());
  }

  /// Judged past any further cells that are joined alike, since only there is a caption cut short.
  std::size_t split_of_joint() {
    std::size_t before = first_;
    std::size_t after = last_ + 1;
    const auto is_joint = [&](std::size_t at) {
      return gap(at).wording == joint_->wording && gap(at).has_line_end == joint_->has_line_end;
    };
    while (before > 0 && is_joint(before)) --before;
    while (after < cells_.size() && is_joint(after)) ++after;
    return joint_->split_between(gap(before), gap(after));
  }

  /// Whether it has the words round it that the route's cells have, such as "Step 1:".
  bool is_captioned(std::size_t at) {
    const std::string_view joint = joint_->wording;
    return !joint.empty() && gap(at + 1).tail.starts_with(joint.substr(0, split_)) &&
           gap(at).label.ends_with(joint.substr(split_));
  }

  /// A bare pair among words, as in "Lab 3, 2026", that is no step on from a cell further out.
  bool is_in_a_title(std::size_t at) {
    if (is_bracketed(cells_[at]) || (gap(at).label.empty() && gap(at + 1).tail.empty()))
      return false;
    if (at == 0 || at + 1 == cells_.size()) return true;
    return cells_between(cell(at), cell(at < first_ ? at - 1 : at + 1)) > 1;
  }

  bool is_incidental(std::size_t at) {
    // A number alone may be anything's.
    if (is_captioned(at) && !is_named(at) && joint_->wording != "# ") return false;
    return is_an_end(at) || is_size_of(puzzle_, cell(at)) || is_in_a_title(at);
  }

  /// Whether the two cells nearest to the route on that side are "START to GOAL" on one line.
  bool has_pair_of_ends(std::size_t outer, std::size_t inner) {
    if (outer < inner ? outer == 0 : outer + 1 == cells_.size()) return false;
    const std::size_t second = outer < inner ? outer : outer + 1;
    const Cell from = cell(second - 1);
    const Cell to = cell(second);
    return !gap(second).has_line_end &&
           (puzzle_.joins_the_ends(from, to) || (from == cell(first_) && to == cell(last_))) &&
           (gap(second - 1).has_word || gap(second).has_word || gap(second + 1).has_colon ||
            (gap(std::max(outer, inner)).has_line_end && from != to));
  }

  /// Whether the cell `outer` is no part of the route that begins or ends beside it, at `inner`. A
  /// route that repeats an end, or begins at (-1,-1), has to stay wrong.
  bool is_apart(std::size_t outer, std::size_t inner) {
    const Gap& between = gap(std::max(outer, inner));
    if (between.wording != joint_->wording) return true;
    if (is_an_end(outer) && is_captioned(inner) && !is_captioned(outer)) return true;
    if (style(outer) != style(inner) && (is_an_end(outer) || between.has_line_end)) return true;
    const Gap& own = gap(outer);
    if (is_an_end(outer)) {
      const bool is_goal =
          outer > 0 && gap(outer - 1).names_an_end && own.has_word && !own.names_a_route;
      if (outer < inner ? (is_named(outer) || is_goal) && between.has_break : own.names_an_end)
        return true;
      if (has_pair_of_ends(outer, inner)) return true;
    }
    if (!between.has_line_end) return false;
    const bool is_size = is_size_of(puzzle_, cell(outer));
    // A route that is counted from 1 and runs backwards begins there too, but goes on beside it.
    if (is_size && outer < inner &&
        (cells_between(cell(inner), cell(outer)) > 1 || !joint_->has_line_end ||
         std::ranges::find(ends_, cell(inner)) != ends_.end()))
      return true;
    if (!is_in_a_title(outer) || own.label.empty() || is_an_end(outer) || is_captioned(outer) ||
        own.names_a_route)
      return false;
    return is_size || !own.has_colon || !joint_->has_line_end ||
           (puzzle_.grid && cell(outer).row >= 0 && !puzzle_.grid->contains(cell(outer)));
  }

  std::span<const PrintedCell> cells_;
  std::string_view text_;
  const Puzzle& puzzle_;
  std::span<const Cell> ends_;
  std::map<std::size_t, Gap> gaps_;
  const Gap no_gap_{""};
  std::size_t first_ = 0, last_ = 0, split_ = 0;
  const Gap* joint_ = nullptr;
};

}  // namespace

std::vector<PrintedRoute> runs_among(std::span<const PrintedCell> cells, std::string_view text,
                                     const Puzzle& puzzle, std::span<const Cell> ends) {
  constexpr std::size_t most_runs = 12;  // Each costs a pass over the text.
  RunTrial trial(cells, text, puzzle, ends);
  std::vector<PrintedRoute> runs;
  const std::size_t last = cells.size() - 1;
  for (std::size_t apart = std::min(last, 2 * most_cells_apart); apart > 0; --apart) {
    for (std::size_t after = apart - std::min(apart, most_cells_apart);
         after <= std::min(apart, most_cells_apart) && runs.size() < most_runs; ++after) {
      if (trial.may_be_route(apart - after, last - after))
        runs.push_back(trial.route(apart - after, last - after));
    }
  }
  runs.push_back(trial.route(0, last));
  return runs;
}

}  // namespace lowroad::printout
