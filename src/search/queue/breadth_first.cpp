#include "search/queue/breadth_first.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace lowroad {
namespace {

// A wall is 0, and only a cell that is open and not yet reached is odd.
constexpr std::uint8_t open_mark = 1;
constexpr std::uint8_t goal_mark = 5;
constexpr std::uint8_t reached_mark(std::int64_t steps) {
  return static_cast<std::uint8_t>(steps << 2U | 2U);
}

constexpr std::size_t cells_between_ticks = 1024;

// An odd number of cache lines, so that a column's marks do not compete for one set of the cache.
std::ptrdiff_t pitch_for(std::ptrdiff_t length) {
  return length < 1000 ? length + 2 : ((length + 2 + 63) / 64 | 1) * 64;
}

template <typename Stored>
void mark_line(const std::byte* __restrict costs, std::ptrdiff_t stride, std::ptrdiff_t length,
               double open_cost, std::uint8_t* __restrict marks) {
  const auto open = static_cast<Stored>(open_cost);
  const auto mark_all = [&](auto apart) {
    for (std::ptrdiff_t at = 0; at < length; ++at) {
      marks[at] = read_stored<Stored>(costs + at * apart) == open ? open_mark : 0;
    }
  };
  // A constant stride lets the compiler use vectors.
  if (stride == sizeof(Stored)) {
    mark_all(std::integral_constant<std::ptrdiff_t, sizeof(Stored)>());
  } else {
    mark_all(stride);
  }
}

// The cells that wait, nearest first. A cell may wait more than once, and is marked when it leaves.
class Wave {
 public:
  using Place = std::ptrdiff_t;

  explicit Wave(std::vector<Place> starts)
      : queue_(std::move(starts)), tail_(queue_.size()), level_end_(tail_) {}

  [[nodiscard]] bool is_empty() const { return head_ == tail_; }
  /// How far the wave has come: no cell that waits is nearer to the starts.
  [[nodiscard]] std::int64_t steps() const { return steps_; }

  /// Takes at most `cells_between_ticks` cells. Stops early after a goal, and returns its place,
  /// else 0.
  Place spread(std::uint8_t* marks, Place pitch) {
    make_room();
    Place* const queue = queue_.data();
    std::size_t head = head_;
    std::size_t tail = tail_;
    std::size_t level_end = level_end_;
    std::int64_t steps = steps_;
    Place goal = 0;
    for (const std::size_t last = head + cells_between_ticks; head != std::min(tail, last);) {
      const auto is_next_level = static_cast<std::size_t>(head == level_end);
      steps += static_cast<std::int64_t>(is_next_level);
      level_end += (tail - level_end) & (0 - is_next_level);
      const Place place = queue[head++];
      const std::uint8_t mark = marks[place];
      if (mark % 2 == 0) continue;
      for (const Place next : {place - pitch, place - 1, place + 1, place + pitch}) {
        queue[tail] = next;
        tail += marks[next] % 2U;
      }
      marks[place] = reached_mark(steps);
      if (mark == goal_mark) {
        goal = place;
        break;
      }
    }
    head_ = head;
    tail_ = tail;
    level_end_ = level_end;
    steps_ = steps;
    return goal;
  }

  /// A lone cell with one way on needs no queue. Returns whether it went all the way to a tick.
  bool follow_corridor(std::uint8_t* marks, Place pitch) {
    if (head_ + 1 != tail_) return false;
    std::int64_t steps = steps_ + (std::exchange(level_end_, tail_) == head_ ? 1 : 0);
    const std::int64_t last = steps + std::int64_t{cells_between_ticks};
    Place place = queue_[head_];
    for (Place way = 1; steps < last && marks[place] == open_mark; place += way) {
      const auto open = [&](Place toward) { return marks[place + toward] % 2; };
      if (open(-pitch) + open(-1) + open(1) + open(pitch) != 1) break;
      // The way seldom changes, so a branch lets the processor run ahead.
      if (open(way) == 0) way = (open(pitch) - open(-pitch)) * pitch + open(1) - open(-1);
      marks[place] = reached_mark(steps++);
    }
    queue_[head_] = place;
    return (steps_ = steps) == last;
  }

 private:
  void make_room() {
    if (head_ >= std::max(tail_ - head_, cells_between_ticks / 2)) {
      std::copy(queue_.data() + head_, queue_.data() + tail_, queue_.data());
      tail_ -= head_;
      level_end_ -= head_;
      head_ = 0;
    }
    queue_.resize(std::max(queue_.size(), tail_ + 4 * cells_between_ticks + 1));
  }

  std::vector<Place> queue_;
  std::size_t head_ = 0;
  std::size_t tail_;
  std::size_t level_end_;
  std::int64_t steps_ = 0;
};

}  // namespace

bool BreadthFirst::suits(const Graph& graph, const Task& task) {
  const Survey& survey = graph.survey;
  if (graph.steps.directions() != 0x55 || graph.steps.planes() != 1 || !graph.is_exact() ||
      survey.lowest != survey.highest || graph.cheapest_arc() != graph.dearest_arc() ||
      graph.cheapest_arc() == 0 || graph.steps.wraps() || task.seeds.empty()) {
    return false;
  }
  const double first = task.seeds.front().total;
  const double dearest_total =
      first + graph.cheapest_arc() * static_cast<double>(graph.state_count());
  return dearest_total < 0x1p52 && is_whole(task.seeds) &&
         std::all_of(task.seeds.begin(), task.seeds.end(),
                     [first](const Source& seed) { return seed.total == first; });
}

BreadthFirst::BreadthFirst(const Graph& graph, Run& run) : graph_(graph) {
  const GridView& grid = graph.grid;
  const bool by_rows = lies_by_rows(grid);
  const std::int32_t lines = by_rows ? grid.rows() : grid.cols();
  const std::int32_t length = by_rows ? grid.cols() : grid.rows();
  pitch_ = pitch_for(length);
  down_ = by_rows ? pitch_ : 1;
  right_ = by_rows ? 1 : pitch_;
  marks_ = Pages<std::uint8_t>(static_cast<std::size_t>((lines + Place{2}) * pitch_));
  const auto mark = with_stored_type(
      grid.type(), []<typename Stored>(std::type_identity<Stored>) { return &mark_line<Stored>; });
  for (std::int32_t line = 0; line < lines; ++line) {
    const Cell first = by_rows ? Cell{line, 0} : Cell{0, line};
    mark(address_of(grid, first), by_rows ? grid.col_stride() : grid.row_stride(), length,
         graph.survey.lowest, marks_.data() + place_of(first));
    if (line % 64 == 63) run.tick(0);
  }
}

Cell BreadthFirst::cell_at(Place place) const {
  const auto line = static_cast<std::int32_t>(place / pitch_ - 1);
  const auto along = static_cast<std::int32_t>(place % pitch_ - 1);
  return right_ == 1 ? Cell{line, along} : Cell{along, line};
}

void BreadthFirst::reach_goals(Task& task, Run& run) {
  run.note(Path::queue);
  run.note(Path::breadth_first);
  for (const Source& goal : task.goals.list()) marks_.data()[place_of(goal.cell)] = goal_mark;
  std::vector<Place> starts;
  starts.reserve(task.seeds.size());
  for (const Source& seed : task.seeds) starts.push_back(place_of(seed.cell));
  Wave wave(std::move(starts));
  for (std::size_t taken = 0; !wave.is_empty(); taken += cells_between_ticks) {
    const bool followed = wave.follow_corridor(marks_.data(), pitch_);
    if (followed) run.note(Path::lone_cell);
    const Place goal = followed ? 0 : wave.spread(marks_.data(), pitch_);
    const double total =
        task.seeds.front().total + static_cast<double>(wave.steps()) * graph_.cheapest_arc();
    if (total > std::min(task.limit, task.goals.enough())) return;
    if (goal != 0) task.goals.offer(cell_at(goal), total);
    run.tick(static_cast<double>(taken) / static_cast<double>(graph_.state_count()));
  }
}

std::vector<Cell> BreadthFirst::route_to(const Task& task, Source goal, Run& run) const {
  // In the order that ties prefer.
  std::array<Cell, 4> moves;
  std::array<Place, 4> offsets{};
  for (std::size_t arc = 0; arc < 4; ++arc) {
    moves[arc] = graph_.steps.toward(graph_.steps.arcs()[arc]).offset;
    offsets[arc] = offset_of(moves[arc]);
  }
  std::int64_t steps = static_cast<std::int64_t>(goal.total - task.seeds.front().total) /
                       static_cast<std::int64_t>(graph_.cheapest_arc());
  std::vector<Cell> cells;
  cells.reserve(static_cast<std::size_t>(steps) + 1);
  prefer_huge_pages(cells.data(), cells.capacity() * sizeof(Cell));
  cells.resize(static_cast<std::size_t>(steps) + 1);

  Cell* const route = cells.data();
  const std::uint8_t* mark = marks_.data() + place_of(goal.cell);
  Cell cell = route[steps] = goal.cell;
  while (steps > 0) {
    unsigned ways = 0;
    for (unsigned arc = 0; arc < 4; ++arc) {
      ways |= static_cast<unsigned>(mark[-offsets[arc]] == reached_mark(steps - 1)) << arc;
    }
    if (ways == 0) throw std::logic_error("the marks lead to no start");
    const Cell move = moves[std::countr_zero(ways)];
    const Place offset = offsets[std::countr_zero(ways)];
    const std::int64_t first = steps;
    // A straight run is measured first and written afterwards, which keeps both loops tight.
    for (; steps > 0 && mark[-offset] == reached_mark(steps - 1); --steps) mark -= offset;
    for (std::int64_t at = first; at-- > steps;) route[at] = cell = cell - move;
    if ((first ^ steps) >> 16U != 0) run.tick(1);
  }
  return cells;
}

}  // namespace lowroad
