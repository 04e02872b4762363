#include <cstdint>
#include <optional>
#include <string>
#include <tuple>

#include "binding.hpp"
#include "core/words.hpp"

namespace lowroad::python {
namespace {

// Cells and queries cross the boundary as rows of int32.
static_assert(sizeof(Cell) == 2 * sizeof(std::int32_t) && sizeof(Query) == 2 * sizeof(Cell));

/// The fields of `_rules.CheckedRules`.
using RuleTuple =
    std::tuple<std::string, std::optional<std::string>, std::string, std::pair<double, double>,
               WallPairs, double, double, std::optional<std::string>>;

Rules rules_of(const RuleTuple& given) {
  const auto& [moves, model, diagonals, size, walls, max_cost, turn_cost, facing] = given;
  return {Moves::parse(moves),
          model ? std::optional(parse_model(*model)) : std::nullopt,
          parse_diagonals(diagonals),
          {size.first, size.second},
          ranges_of(walls),
          max_cost,
          turn_cost,
          facing ? std::optional(parse_heading(*facing)) : std::nullopt};
}

/// The fields of `_ends.Starts`.
std::vector<Source> sources_of(const nb::tuple& starts) {
  const Buffer cells(starts[0]);
  std::vector<Source> sources;
  for (const Cell cell : cells.as<Cell>()) sources.push_back({cell});
  if (starts[1].is_none()) return sources;
  const Buffer totals(starts[1]);
  auto source = sources.begin();
  for (const double total : totals.as<double>().first(sources.size())) (source++)->total = total;
  return sources;
}

/// The fields of `_rules.Run`.
using Run = std::pair<int, nb::object>;

/// Calls `search(options)` without the GIL, which it takes back now and then to look for Ctrl-C.
template <typename Search>
auto released(const Run& run, const Search& search) {
  const auto report = [&run](double share) {
    if (run.second.is_none()) return true;
    return !run.second(share).is(nb::handle(Py_False));
  };
  const auto poll = [&report](double share) {
    const nb::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    return report(share);
  };
  if (!report(0)) throw Cancelled();
  auto result = [&] {
    const nb::gil_scoped_release free;
    return search(Options{run.first, poll});
  }();
  report(1);
  return result;
}

/// The outcome's number, the total and the cells' bytes, which NumPy wraps faster than `array_of`.
nb::tuple tuple_of(const Route& route) {
  return nb::make_tuple(static_cast<int>(route.outcome), route.total,
                        nb::bytearray(route.cells.data(), route.cells.size() * sizeof(Cell)));
}

/// The array is writable, so the Python layer locks it while `field` is still to be read.
template <typename T>
nb::object array_in(const Field& field, std::span<const T> values) {
  return array_of(const_cast<T*>(values.data()), field.rows(), field.cols(), field);
}

nb::tuple solve_grid(nb::handle grid, const nb::tuple& starts, nb::handle goals,
                     const RuleTuple& given, const Run& run) {
  const Buffer costs(grid);
  const Buffer ends(goals);
  return tuple_of(released(run, [&, view = costs.grid(), sources = sources_of(starts),
                                 cells = ends.as<Cell>()](const Options& options) {
    return solve(view, sources, cells, rules_of(given), options);
  }));
}

Field field_of(nb::handle grid, const nb::tuple& starts, const RuleTuple& given, const Run& run,
               bool nearest, bool routes) {
  const Buffer costs(grid);
  return released(run,
                  [&, view = costs.grid(), sources = sources_of(starts)](const Options& options) {
                    return field(view, sources, rules_of(given), options, {nearest, routes});
                  });
}

nb::tuple corridor_of(nb::handle grid, const nb::tuple& starts, nb::handle goals,
                      const RuleTuple& given, const Run& run, double within) {
  const Buffer costs(grid);
  const Buffer ends(goals);
  const Corridor found = released(run, [&, view = costs.grid(), sources = sources_of(starts),
                                        cells = ends.as<Cell>()](const Options& options) {
    return corridor(view, sources, cells, rules_of(given), options, within);
  });
  return nb::make_tuple(static_cast<int>(found.outcome), found.best,
                        found ? array_in(found.excess, found.excess.totals()) : nb::none());
}

void make_solver(Solver* place, nb::handle grid, const RuleTuple& given) {
  const Buffer costs(grid);
  const GridView view = costs.grid();
  const nb::gil_scoped_release free;
  new (place) Solver(view, rules_of(given));
}

nb::tuple solve_query(const Solver& solver, const nb::tuple& starts, nb::handle goals,
                      const Run& run) {
  const Buffer ends(goals);
  return tuple_of(released(
      run, [&, sources = sources_of(starts), cells = ends.as<Cell>()](const Options& options) {
        return solver.solve(sources, cells, options);
      }));
}

nb::object totals_of(const Solver& solver, nb::handle queries, const Run& run) {
  const Buffer rows(queries);
  std::vector<double> totals = released(run, [&, list = rows.as<Query>()](const Options& options) {
    return solver.totals(list, options);
  });
  double* const data = totals.data();
  const std::size_t count = totals.size();
  return array_of(data, count, 1, std::move(totals));
}

nb::tuple route_in(const Field& field, std::int32_t row, std::int32_t col) {
  return tuple_of(released({1, nb::none()}, [&](const Options& /*options*/) {
    return field.route_to({row, col});
  }));
}

}  // namespace

// The Python layer keeps a grid alive for as long as a `Solver` or a `Field` reads it.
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
