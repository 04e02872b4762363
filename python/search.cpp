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
  nb::class_<Solver>(module, "Solver")
      .def("__init__", make_solver)
      .def("solve", solve_query)
      .def("totals", totals_of);
}

}  // namespace lowroad::python
