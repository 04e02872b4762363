#include <nanobind/stl/array.h>

#include "base/failure.hpp"
#include "binding.hpp"
#include "graph/words.hpp"
#include "job/loading.hpp"
#include "job/question.hpp"
#include "search/common/run.hpp"
#include "unlocked.hpp"

namespace lowroad::python {
namespace {

// Cells and queries cross the boundary as rows of int32.
static_assert(sizeof(Cell) == 2 * sizeof(std::int32_t) && sizeof(Query) == 2 * sizeof(Cell));

void read_option(job::Request& request, const job::Option& option, nb::handle value) {
  std::string text;
  std::vector<double> numbers(1);
  if (nb::try_cast(value, text)) return option.read(request, {text});
  if (nb::isinstance<nb::str>(value)) refuse(std::string(option.name) + " is not valid Unicode");
  if (!nb::try_cast(value, numbers[0])) numbers = nb::cast<std::vector<double>>(value);
  option.read(request, {"", numbers});
}

/// A `_rules.CheckedRules`. Each field that is not None is an array or the option of that name.
class Asked {
 public:
  explicit Asked(const nb::tuple& rules) {
    const nb::tuple names = rules.attr("_fields");
    for (std::size_t at = 0; at < rules.size(); ++at) {
      if (!rules[at].is_none()) read(nb::borrow<nb::str>(names[at]).c_str(), rules[at]);
    }
  }

  job::Request request{package};

 private:
  void read(const std::string& name, nb::handle given) {
    if (name == "elevation") {
      request.rules.elevation = elevation_.emplace(given).grid();
    } else if (name == "motor") {
      request.rules.motor = motor_.emplace(given).grid();
    } else if (name == "transform") {
      request.place = Georeference{nb::cast<std::array<double, 6>>(given)};
      if (!request.place->is_usable()) refuse("transform gives the cells no area");
    } else if (const job::Option& option = job::option_named(name); option.repeats) {
      for (const nb::handle value : given) read_option(request, option, value);
    } else {
      read_option(request, option, given);
    }
  }

  std::optional<Buffer> elevation_, motor_;
};

/// The fields of `_ends.Starts`, and the goals.
struct Ends {
  Ends(const nb::tuple& from, nb::handle to) : starts(from[0]), goals(to) {
    if (!from[1].is_none()) totals = totals_buffer.emplace(from[1]).as<double>();
  }

  Buffer starts, goals;
  std::optional<Buffer> totals_buffer;
  std::span<const double> totals;
};

/// Releases the GIL. The environment is read first, since other threads may then change it.
struct Searching {
  ScopedTuning tuning{{.kernel = chosen_kernel()}};
  Unlocked unlocked;
};

/// The fields of `_rules.Run`.
using Run = std::pair<int, nb::object>;

/// Calls `search(options)` without the GIL, which it takes back now and then to look for Ctrl-C.
template <typename Search>
auto released(const Run& run, const Search& search) {
  const auto report = [&run](double share) {
    if (run.second.is_none()) return true;
    const nb::object answer = nb::steal(
        sleeping_at_exit([&] { return PyObject_CallFunction(run.second.ptr(), "d", share); }));
    if (!answer.is_valid()) throw nb::python_error();
    return !answer.is(nb::handle(Py_False));
  };
  if (!report(0)) throw Cancelled();
  auto result = [&] {
    try {
      const Searching searching;
      const auto poll = [&](double share) {
        const Unlocked::Pause held(searching.unlocked);
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        return report(share);
      };
      return search(Options{run.first, poll});
    } catch (const Error& error) {
      throw Failure(job::with_remedy(error, package));
    }
  }();
  report(1);
  return result;
}

/// The same for `answer(question, options)`.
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

/// The array is writable, so the Python layer locks it while `field` is still to be read.
template <typename T>
nb::object array_in(const Field& field, std::span<const T> values) {
  return array_of(const_cast<T*>(values.data()), field.rows(), field.cols(), field);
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
