#include "search/queue/strip.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "search/common/quad_heap.hpp"

namespace lowroad {
namespace {

constexpr int widest_strip = 32;
constexpr int stretch_lines = 64;  // A bit for each.

// One stretch in memory of its own, line after line, with a wall between lines and all round.
class Stretch {
 public:
  explicit Stretch(const Graph& graph)
      : graph_(graph),
        is_tall_(graph.grid.cols() <= graph.grid.rows()),
        width_(std::min(graph.grid.rows(), graph.grid.cols())),
        length_(std::max(graph.grid.rows(), graph.grid.cols())),
        pitch_(width_ + 1),
        layer_((std::min(stretch_lines, length_) + 4) * pitch_),
        memory_(static_cast<std::size_t>(12 * layer_), infinity) {
    for (int direction = 0; direction < 8; ++direction) {
      const Cell step = local(graph.steps.toward(direction).offset);
      const bool is_cell_cost =
          graph.steps.shortcuts().first_touch_is_final && !is_gated(direction);
      entering_[step.row + 1][step.col + 1] = !graph.steps.allows(direction) ? layer(3)
                                              : is_cell_cost                 ? costs()
                                                                             : layer(4 + direction);
    }
  }

  /// Swaps a row and a column for a line and a place in it, or back.
  [[nodiscard]] Cell local(Cell cell) const { return is_tall_ ? cell : Cell{cell.col, cell.row}; }
  [[nodiscard]] int length() const { return length_; }
  [[nodiscard]] int lines() const { return lines_; }
  [[nodiscard]] Box cells() const {
    return {local({first_, 0}), local({first_ + lines_ - 1, width_ - 1})};
  }

  [[gnu::flatten]] void load(int first, const DenseTotals& known) {
    first_ = first;
    lines_ = std::min(stretch_lines, length_ - first);
    with_stored_type(graph_.grid.type(), [&]<typename Stored>(std::type_identity<Stored>) {
      for_each_cell([&, grid = graph_.grid](Cell cell, std::ptrdiff_t at) {
        costs()[at] = read_as_double<Stored>(grid.type(), address_of(grid, cell));
      });
    });
    if (graph_.survey.may_have_walls) {
      for (double& cost : std::span(costs(), size())) cost = graph_.walls.cost_of(cost);
    }
    for_each_cell([&](Cell cell, std::ptrdiff_t at) { totals()[at] = known.at({cell, 0}); });
    std::copy_n(totals(), size(), before());
    std::visit([&](const auto& price) { price_steps(price); }, graph_.steps.price());
  }

  /// `fresh` has a bit for each line whose totals may improve others.
  void settle(std::uint64_t fresh) {
    for (std::uint64_t lines = fresh; lines != 0; lines &= lines - 1)
      spread_along(std::countr_zero(lines) * pitch_);
    const std::uint64_t with_a_next = (std::uint64_t{1} << (lines_ - 1)) - 1;
    std::uint64_t down = fresh;
    std::uint64_t up = fresh;
    while (((down &= with_a_next) | (up &= ~std::uint64_t{1})) != 0) {
      for (int line = std::countr_zero(down); line + 1 < lines_; ++line) {
        if ((down >> line & 1U) == 0 || !step_into(line + 1, 1)) continue;
        down |= std::uint64_t{2} << line;
        up |= std::uint64_t{2} << line;
      }
      down = 0;
      for (int line = 63 - std::countl_zero(up); line > 0; --line) {
        if ((up >> line & 1U) == 0 || !step_into(line - 1, -1)) continue;
        down |= std::uint64_t{1} << (line - 1);
        up |= std::uint64_t{1} << (line - 1);
      }
      up = 0;
    }
  }

  [[gnu::flatten]] void store(DenseTotals& known, double limit) {
    for_each_cell([&](Cell cell, std::ptrdiff_t at) {
      if (totals()[at] < before()[at] && totals()[at] <= limit)
        known.set(index_of(graph_.grid, cell), totals()[at]);
    });
  }

  /// The lowest total of a line that has fallen since `load`.
  [[nodiscard]] double lowest_gain(int line) {
    double lowest = infinity;
    for (std::ptrdiff_t at = line * pitch_; at < line * pitch_ + width_; ++at) {
      if (totals()[at] < before()[at]) lowest = std::min(lowest, totals()[at]);
    }
    return lowest;
  }

 private:
  [[nodiscard]] double* layer(int index) { return memory_.data() + index * layer_ + 2 * pitch_; }
  [[nodiscard]] double* costs() { return layer(0); }
  [[nodiscard]] double* totals() { return layer(1); }
  [[nodiscard]] double* before() { return layer(2); }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(lines_ * pitch_); }
  [[nodiscard]] std::ptrdiff_t offset_of(Cell step) const {
    return local(step).row * pitch_ + local(step).col;
  }
  [[nodiscard]] bool is_gated(int direction) const {
    return direction % 2 == 1 && graph_.diagonals() != Diagonals::always;
  }

  template <typename Visit>
  void for_each_cell(const Visit& visit) const {
    const Cell onward = local({1, 0});
    for (int across = 0; across < width_; ++across) {
      Cell cell = local({first_, across});
      for (std::ptrdiff_t at = across, end = lines_ * pitch_, pitch = pitch_; at < end;
           at += pitch, cell = cell + onward)
        visit(cell, at);
    }
  }

  template <typename P>
  void price_steps(const P& price) {
    const double* const cost = costs();
    const auto count = static_cast<std::ptrdiff_t>(size());
    for (const int direction : graph_.steps.arcs()) {
      if (P::shortcuts.first_touch_is_final && !is_gated(direction)) continue;
      const Step step = graph_.steps.toward(direction);
      const double* const from = cost - offset_of(step.offset);
      double* const prices = layer(4 + direction);
      for (std::ptrdiff_t at = 0; at < count; ++at)
        prices[at] = price.cost(step_between(from[at], cost[at], step.weight));
      for (std::ptrdiff_t at = 0; at < count && is_gated(direction); ++at) {
        const auto is_open = [&](int side) {
          return from[at + offset_of(step.beside[side])] < infinity;
        };
        if (!diagonal_passes(graph_.diagonals(), is_open(0), is_open(1))) prices[at] = infinity;
      }
    }
  }

  void spread_along(std::ptrdiff_t first) {
    double* const line = totals() + first;
    const double *const rightward = entering_[1][2] + first, *const leftward =
                                                                 entering_[1][0] + first;
    double beside = line[0];
    for (int at = 1; at < width_; ++at)
      line[at] = beside = std::min(line[at], beside + rightward[at]);
    for (int at = width_ - 2; at >= 0; --at)
      line[at] = beside = std::min(line[at], beside + leftward[at]);
  }

  // From the line before it, going `onward`, which is 1 or -1. Returns whether any total fell.
  bool step_into(int line, int onward) {
    const std::ptrdiff_t first = line * pitch_;
    double* const to = totals();
    const double* const from = to - onward * pitch_;
    const auto [leftward, straight, rightward] = entering_[onward + 1];
    const bool has_diagonals = graph_.steps.has_diagonals();
    bool fell = false;
    for (std::ptrdiff_t at = first; at < first + width_; ++at) {
      double best = from[at] + straight[at];
      if (has_diagonals)
        best = std::min({best, from[at + 1] + leftward[at], from[at - 1] + rightward[at]});
      fell |= best < to[at];
      to[at] = std::min(to[at], best);
    }
    if (fell) spread_along(first);
    return fell;
  }

  const Graph& graph_;
  bool is_tall_;
  int width_, length_;
  std::ptrdiff_t pitch_, layer_;
  std::vector<double> memory_;
  // What it costs to enter each cell, by the lines and places that the step crosses, plus 1.
  std::array<std::array<const double*, 3>, 3> entering_{};
  int first_ = 0, lines_ = 0;
};

struct WokenStretch {
  double key;
  int first_line;
  int fresh_line;

  bool operator<(const WokenStretch& other) const { return key < other.key; }
};

}  // namespace

bool is_strip(const Graph& graph) {
  const auto [width, length] = std::minmax({graph.grid.rows(), graph.grid.cols()});
  return width <= widest_strip && (width < 8 || length > 4 * width) && graph.steps.planes() == 1 &&
         graph.steps.reach() == 1 && !graph.terrain && !graph.steps.wraps();
}

std::size_t search_strip(const Graph& graph, Task& task, DenseTotals& totals, Run& run) {
  run.note(Path::queue);
  run.note(Path::strip);
  constexpr int pitch = stretch_lines - 1;
  constexpr int all_lines = -1;
  Stretch stretch(graph);
  std::vector<WokenStretch> seeded;
  for (const Source& seed : task.seeds) {
    if (seed.total > task.limit) continue;
    totals.improve({seed.cell, 0}, seed.total);
    const int line = stretch.local(seed.cell).row;
    for (const int near : {line, std::max(line - 1, 0)})
      seeded.push_back({seed.total, near - near % pitch, all_lines});
  }
  std::ranges::sort(
      seeded, {}, [](const WokenStretch& woken) { return std::pair(woken.first_line, woken.key); });
  QuadHeap<WokenStretch> waiting;
  for (std::size_t at = 0; at < seeded.size(); ++at) {
    if (at == 0 || seeded[at].first_line != seeded[at - 1].first_line) waiting.push(seeded[at]);
  }
  std::size_t visits = 0;
  for (; !waiting.empty() && waiting.top().key <= task.last_key(); ++visits) {
    const auto [key, first, fresh] = waiting.top();
    waiting.pop();
    stretch.load(first, totals);
    const int last = stretch.lines() - 1;
    stretch.settle(fresh == all_lines ? ~std::uint64_t{0} >> (63 - last)
                                      : std::uint64_t{1} << fresh);
    stretch.store(totals, task.limit);
    const std::span<const Source> goals = task.goals.list();
    for_each_within(goals, stretch.cells(), [&](const Source& goal) {
      task.goals.offer(goal.cell, totals.at({goal.cell, 0}));
    });
    const auto wake = [&](double gain, int first_line, int fresh_line) {
      if (gain < infinity) waiting.push({gain, first_line, fresh_line});
    };
    if (first > 0) wake(stretch.lowest_gain(0), first - pitch, pitch);
    if (first + last + 1 < stretch.length()) wake(stretch.lowest_gain(last), first + pitch, 0);
    if (visits % 256 == 255) run.tick(static_cast<double>(visits) * pitch / stretch.length());
  }
  return visits *
         static_cast<std::size_t>(std::min(graph.grid.rows(), graph.grid.cols()) * stretch_lines);
}

}  // namespace lowroad
