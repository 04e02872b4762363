#include "search/queue_search.hpp"

#include <algorithm>
#include <array>

namespace lowroad {
namespace {

// `Stored` is the grid's type, or void to choose it at each cell. `Plain` compiles in the dungeon's
// rules: four moves, paying for the cell entered, no steering.
template <typename Stored, Width width, typename Front, bool Plain>
class Queue {
 public:
  Queue(const Ground& ground, Task& task, DenseTotals& totals, Front front)
      : ground_(ground),
        task_(task),
        totals_(totals),
        view_(totals.view<width>()),
        front_(std::move(front)),
        limit_(std::min(task.limit, std::numeric_limits<double>::max())),
        steered_(task.steering.is_on()),
        reusable_(totals.is_reusable()),
        pays_length_(ground.steps.model() == Model::length),
        diagonals_(ground.diagonals()) {
    if (ground.steps.planes() > 1) return;
    const GridView& grid = ground.grid;
    const auto bytes = [&](Cell by) {
      return by.row * grid.row_stride() + by.col * grid.col_stride();
    };
    for (const int direction : ground.steps.arcs()) {
      const Step& step = ground.steps.toward(direction);
      strides_[stride_count_++] = {step.offset,
                                   bytes(step.offset),
                                   std::ptrdiff_t{step.offset.row} * grid.cols() + step.offset.col,
                                   {bytes(step.beside[0]), bytes(step.beside[1])},
                                   step.weight,
                                   step.kind};
    }
    const int reach = ground.steps.reach();
    inland_ = {{reach, reach}, {grid.rows() - 1 - reach, grid.cols() - 1 - reach}};
  }

  std::size_t run(Run& run) {
    const Box goals = task_.goals.box();
    double last_key = task_.last_key();
    std::size_t expanded = 0;
    for (Arrival from{}; front_.pop(last_key, from);) {
      const std::size_t index =
          Plain ? index_of(ground_.grid, from.state.cell) : ground_.index(from.state);
      if (from.total > view_.ceiling_or_total(index)) continue;
      if (width == Width::narrow && from.total >= narrow_ceiling) throw TotalsOutgrown{};
      if (goals.contains(from.state.cell)) {
        task_.goals.offer(from.state.cell, from.total);
        last_key = task_.last_key();
      }
      if (inland_.contains(from.state.cell)) {
        expand_inland(from, index);
      } else {
        expand_anywhere(from);
      }
      if (++expanded % (1U << 14U) == 0) {
        run.tick(static_cast<double>(expanded) / static_cast<double>(ground_.state_count()));
      }
    }
    return expanded;
  }

 private:
  // A step as offsets into memory.
  struct Stride {
    Cell offset;
    std::ptrdiff_t bytes, states;
    std::array<std::ptrdiff_t, 2> beside;
    double weight;
    StepKind kind;
  };

  [[nodiscard]] double cost_at(const std::byte* address) const {
    if constexpr (std::is_void_v<Stored>) {
      return ground_.walls.cost_of(read_as_double(ground_.grid.type(), address));
    } else {
      return ground_.walls.cost_of(read_stored<Stored>(address));
    }
  }

  // `Ground::step_cost`, without the address arithmetic, for a step into an open cell.
  [[nodiscard]] double step_cost(const std::byte* from, double left, double entered,
                                 const Stride& stride) const {
    if (stride.kind == StepKind::knight) {
      return knight_cost(left, entered, cost_at(from + stride.beside[0]),
                         cost_at(from + stride.beside[1]), stride.weight);
    }
    return pays_length_ ? length_cost(left, entered, stride.weight) : entered;
  }

  [[nodiscard]] bool passes(const std::byte* from, const Stride& stride) const {
    return stride.kind != StepKind::diagonal || diagonals_ == Diagonals::always ||
           diagonal_passes(diagonals_, cost_at(from + stride.beside[0]) < infinity,
                           cost_at(from + stride.beside[1]) < infinity);
  }

  [[gnu::always_inline]] void expand_inland(const Arrival& from, std::size_t index) {
    const std::byte* const address = address_of(ground_.grid, from.state.cell);
    const double left = Plain ? 0 : cost_at(address);
#pragma GCC unroll 4
    for (std::size_t at = 0; at < (Plain ? 4 : stride_count_); ++at) {
      const Stride& stride = strides_[at];
      const double entered = cost_at(address + stride.bytes);
      const double total =
          from.total + (Plain ? entered : step_cost(address, left, entered, stride));
      const std::size_t to = index + static_cast<std::size_t>(stride.states);
      if (total < view_.ceiling_or_total(to) && (Plain || passes(address, stride))) {
        reach({from.state.cell + stride.offset, 0}, to, total, entered);
      }
    }
  }

  [[gnu::noinline]] void expand_anywhere(Arrival from) {
    ground_.for_each_arc(from.state, [&](State to, double cost) {
      const std::size_t index = ground_.index(to);
      if (from.total + cost < view_.ceiling_or_total(index)) {
        reach(to, index, from.total + cost, steered_ ? ground_.cost(to.cell) : 0);
      }
    });
  }

  [[gnu::always_inline]] void reach(State state, std::size_t index, double total, double cost) {
    if (total > limit_) return;
    view_.set(index, total);
    if (reusable_) totals_.note_written(index);
    const bool steered = !Plain && steered_;
    front_.push(steered ? total + task_.steering.from_cell(state.cell, cost) : total,
                {total, state});
  }

  const Ground& ground_;
  Task& task_;
  DenseTotals& totals_;
  TotalsView<width> view_;
  Front front_;
  double limit_;
  bool steered_, reusable_, pays_length_;
  Diagonals diagonals_;
  std::array<Stride, 16> strides_;
  std::size_t stride_count_ = 0;
  Box inland_;  // The cells whose steps need no bounds checks.
};

template <Width width, bool Plain, typename Front>
std::size_t run_on_type(const Ground& ground, Task& task, DenseTotals& totals, Front front,
                        Run& run) {
  const auto run_as = [&]<typename Stored>(std::type_identity<Stored>) {
    return Queue<Stored, width, Front, Plain>(ground, task, totals, std::move(front)).run(run);
  };
  if (ground.grid.type() == CostType::u8) return run_as(std::type_identity<std::uint8_t>{});
  if (ground.grid.type() == CostType::f32) return run_as(std::type_identity<float>{});
  return run_as(std::type_identity<void>{});
}

template <typename Front>
std::size_t run_with(const Ground& ground, Task& task, DenseTotals& totals, Front front, Run& run) {
  const Steps& steps = ground.steps;
  const bool plain = steps.directions() == 0x55 && steps.planes() == 1 &&
                     steps.model() != Model::length && !task.steering.is_on();
  const auto narrow =
      plain ? &run_on_type<Width::narrow, true, Front> : &run_on_type<Width::narrow, false, Front>;
  const auto wide =
      plain ? &run_on_type<Width::wide, true, Front> : &run_on_type<Width::wide, false, Front>;
  return (totals.width() == Width::narrow ? narrow : wide)(ground, task, totals, std::move(front),
                                                           run);
}

// No arc leads from one state to a cheaper way into another in the same bucket, so their order is
// free. A steered key rises by less than the arc's cost, so it needs finer buckets.
double bucket_width(const Ground& ground, const Task& task) {
  const bool whole = ground.has_whole_arcs() && is_whole(task.seeds);
  const double safe = std::max(ground.cheapest_arc(), whole ? 1.0 : 0.0);
  return task.steering.is_on() ? safe / 4 : safe;
}

}  // namespace

std::vector<KeyedArrival> plant_seeds(const Ground& ground, const Task& task, DenseTotals& totals) {
  std::vector<KeyedArrival> opening;
  for (const Source& seed : task.seeds) {
    for (State state{seed.cell, 0}; state.plane < ground.steps.planes(); ++state.plane) {
      if (seed.total <= task.limit && ground.steps.starts_in(state.plane) &&
          totals.improve(state, seed.total)) {
        opening.push_back({0, {seed.total, state}});
      }
    }
  }
  return opening;
}

std::size_t search_by_queue(const Ground& ground, Task& task, DenseTotals& totals,
                            std::vector<KeyedArrival> opening, Run& run) {
  run.note_queue();
  if (opening.empty()) return 0;
  for (auto& [key, arrival] : opening) {
    const Cell cell = arrival.state.cell;
    key = arrival.total + task.steering.from_cell(cell, ground.cost(cell));
  }
  std::sort(opening.begin(), opening.end(),
            [](const KeyedArrival& a, const KeyedArrival& b) { return a.key > b.key; });
  const double width = bucket_width(ground, task);
  const double span = ground.dearest_arc() * (task.steering.is_on() ? 2 : 1);
  if (width > 1e-300 && span / width < BucketFront::most_buckets - 2 &&
      opening.front().key / width < 0x1p50) {
    return run_with(ground, task, totals, BucketFront(std::move(opening), width, span), run);
  }
  return run_with(ground, task, totals, HeapFront(std::move(opening)), run);
}

double queue_effort_per_state(const Steps& steps) {
  return steps.planes() > 1
             ? 25
             : 3.5 * static_cast<double>(std::max<std::size_t>(steps.arcs().size(), 4));
}

}  // namespace lowroad
