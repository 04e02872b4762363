#include "asked.hpp"
#include "job/loading.hpp"
#include "job/question.hpp"
#include "searching.hpp"

namespace lowroad::python {
namespace {

// Cells and queries cross the boundary as rows of int32.
static_assert(sizeof(Cell) == 2 * sizeof(std::int32_t) && sizeof(Query) == 2 * sizeof(Cell));

/// The fields of `_ends.Starts`, and the goals.
struct Ends {
  Ends(const nb::tuple& from, nb::handle to) : starts(from[0]), goals(to) {
    if (!from[1].is_none()) totals = totals_buffer.emplace(from[1]).as<double>();
  }

  Buffer starts, goals;
  std::optional<Buffer> totals_buffer;
  std::span<const double> totals;
};

/// Calls `answer(question, options)` without the GIL.
template <typename Answer>
auto ask(nb::handle grid, const Ends& ends, const nb::tuple& rules, const Run& run,
         const Answer& answer) {
  const Buffer costs(grid);
  Asked asked(rules);
  job::Request& request = asked.request;
  request.from = {ends.starts.as<Cell>()};
  request.to = {ends.goals.as<Cell>()};
  request.start_totals = ends.totals;
  const job::Map map = job::map_of(costs.grid(), request);
  return released(
      run, [&](const Options& options) { return answer(job::Question(map, request), options); });
}

/// The outcome's number, the total and the cells' bytes, which NumPy wraps faster than `array_of`.
nb::tuple tuple_of(const Route& route) {
  return nb::make_tuple(static_cast<int>(route.outcome), route.total,
                        nb::bytearray(route.cells.data(), route.cells.size() * sizeof(Cell)));
}

nb::tuple solve_grid(nb::handle grid, const nb::tuple& starts, nb::handle goals,
                     const nb::tuple& rules, const Run& run) {
  return tuple_of(ask(grid, {starts, goals}, rules, run, std::mem_fn(&job::Question::solve)));
}

Field field_of(nb::handle grid, const nb::tuple& starts, const nb::tuple& rules, const Run& run,
               bool nearest, bool routes, bool toward) {
  return ask(grid, {starts, nb::bytes("")}, rules, run,
             [&](const job::Question& question, const Options& options) {
               return question.field(options, {nearest, routes, toward});
             });
}

nb::tuple corridor_of(nb::handle grid, const nb::tuple& starts, nb::handle goals,
                      const nb::tuple& rules, const Run& run, double within) {
  const Corridor found = ask(grid, {starts, goals}, rules, run,
                             [&](const job::Question& question, const Options& options) {
                               return question.corridor(options, within);
                             });
  return nb::make_tuple(static_cast<int>(found.outcome), found.best,
                        found ? array_in(found.excess, found.excess.totals()) : nb::none());
}

void make_solver(Solver* place, nb::handle grid, const nb::tuple& rules) {
  const Buffer costs(grid);
  const Asked asked(rules);
  const job::Request& request = asked.request;
  const job::Map map = job::map_of(costs.grid(), request);
  const Searching searching;
  new (place) Solver(job::Question(map, request, job::Sides::none).solver());
}

nb::tuple solve_query(const Solver& solver, const nb::tuple& starts, nb::handle goals,
                      const Run& run) {
  const Ends ends(starts, goals);
  return tuple_of(released(run, [&, sources = job::as_sources(ends.starts.as<Cell>(), ends.totals),
                                 cells = ends.goals.as<Cell>()](const Options& options) {
    return solver.solve(sources, cells, options);
  }));
}

/// The cell that a tuple of two ints names, if it is one.
std::optional<Cell> plain_cell(nb::handle end) {
  if (PyTuple_CheckExact(end.ptr()) == 0 || nb::len(end) != 2) return std::nullopt;
  const auto pair = nb::borrow<nb::tuple>(end);
  Cell cell;
  const bool is_plain =
      nb::try_cast(pair[0], cell.row, false) && nb::try_cast(pair[1], cell.col, false);
  return is_plain ? std::optional(cell) : std::nullopt;
}

/// The short way for the commonest question. None unless both ends are plain cells.
template <typename Solve>
nb::object between(nb::handle start, nb::handle goal, const Run& run, const Solve& solve) {
  const std::optional<Cell> from = plain_cell(start);
  const std::optional<Cell> to = plain_cell(goal);
  if (!from || !to) return nb::none();
  return tuple_of(
      released(run, [&](const Options& options) { return solve(*from, *to, options); }));
}

nb::object query_between(const Solver& solver, nb::handle start, nb::handle goal, const Run& run) {
  return between(start, goal, run, [&](Cell from, Cell to, const Options& options) {
    return solver.solve(from, to, options);
  });
}

/// For rules that hold no array and say nothing of where the grid lies, so that any grid will do.
void make_plain_rules(Rules* place, const nb::tuple& rules) {
  const Asked asked(rules);
  const std::uint8_t cost = 1;
  const job::Map map = job::map_of({&cost, 1, 1}, asked.request);
  new (place) Rules(job::Question(map, asked.request, job::Sides::none).rules);
}

nb::object solve_between(const Rules& rules, nb::handle grid, nb::handle start, nb::handle goal,
                         const Run& run) {
  const Buffer costs(grid);
  return between(start, goal, run,
                 [&, view = costs.grid()](Cell from, Cell to, const Options& options) {
                   return solve(view, from, to, rules, options);
                 });
}

nb::object totals_of(const Solver& solver, nb::handle queries, const Run& run) {
  const Buffer rows(queries);
  return array_of(
      released(run, [&, list = rows.as<Query>()](
                        const Options& options) { return solver.totals(list, options); }),
      1);
}

nb::tuple route_in(const Field& field, std::int32_t row, std::int32_t col) {
  return tuple_of(released({1, nb::none()}, [&](const Options& /*options*/) {
    return field.route_to({row, col});
  }));
}

}  // namespace

// The Python layer keeps the arrays alive for as long as a `Solver` or a `Field` reads them.
void bind_search(nb::module_& module) {
  module.def("solve", solve_grid).def("field", field_of).def("corridor", corridor_of);
  nb::class_<Field>(module, "Field")
      .def("totals", [](const Field& field) { return array_in(field, field.totals()); })
      .def("nearest", [](const Field& field) { return array_in(field, field.nearest()); })
      .def("route_to", route_in);
  nb::class_<Rules>(module, "PlainRules")
      .def("__init__", make_plain_rules)
      .def("between", solve_between, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg());
  nb::class_<Solver>(module, "Solver")
      .def("__init__", make_solver)
      .def("solve", solve_query)
      .def("between", query_between, nb::arg().none(), nb::arg().none(), nb::arg())
      .def("totals", totals_of);
}

}  // namespace lowroad::python
