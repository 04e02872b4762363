// The routines that R calls. Each that does work returns a list of its `notes`, and of its `value`,
// its `error` or why there is `no_route`, so that R can give the warnings before it stops.

#include <cpp11/declarations.hpp>
// It needs cpp11's settings of R's headers.
#include <R_ext/Rdynload.h>

#include "graph/words.hpp"
#include "inputs.hpp"
#include "lowroad/lanes.hpp"
#include "results.hpp"

namespace lowroad::r {
namespace {

/// One call from R.
class Call {
 public:
  Call() {
    context.spell = as_argument;
    context.note = [this](const std::string& note) { notes_.push_back(escaped(note)); };
    // Files are read inside other libraries, which must not be left halfway.
    context.progress = [this](std::string_view stage, double share) {
      return stage != "searching" || share >= 1 || goes_on();
    };
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() = default;

  template <typename Work>
  SEXP run(const Work& work, bool is_track = false) {
    cpp11::sexp value;
    std::string error;
    try {
      value = work();
    } catch (const Cancelled&) {
      std::rethrow_exception(interrupt_);
    } catch (const Error& thrown) {
      error = job::with_remedy(thrown, context, is_track);
    } catch (const Failure& thrown) {
      error = thrown.what();
    }
    if (interrupt_) std::rethrow_exception(interrupt_);
    return named_list({"notes"_nm = notes_, "value"_nm = value, "error"_nm = escaped(error),
                       "no_route"_nm = escaped(no_route)});
  }

  Context context;
  std::string no_route;

 private:
  /// R leaves by a long jump, which is held here until the search has stopped its threads.
  bool goes_on() {
    try {
      if (!interrupt_) cpp11::check_user_interrupt();
    } catch (const cpp11::unwind_exception&) {
      interrupt_ = std::current_exception();
    }
    return !interrupt_;
  }

  std::vector<std::string> notes_;
  std::exception_ptr interrupt_;
};

SEXP schema(SEXP name) {
  BEGIN_CPP11
  const job::Command command = job::command_named(cpp11::as_cpp<std::string>(name));
  std::vector<job::OptionGroup> groups{{"Arguments", command.arguments}};
  groups.insert(groups.end(), command.groups.begin(), command.groups.end());
  cpp11::writable::list rows;
  for (const job::OptionGroup& group : groups) {
    for (const job::Option& option : group.options) {
      const bool is_needed = &group == groups.data() && *option.default_text == '\0';
      rows.push_back(
          named_list({"name"_nm = option.name, "type"_nm = std::string(name_of(option.form.type)),
                      "placeholder"_nm = option.form.placeholder,
                      "repeats"_nm = option.form.repeats, "is_needed"_nm = is_needed,
                      "group"_nm = group.title, "description"_nm = option.description()}));
    }
  }
  return rows;
  END_CPP11
}

SEXP run_job(SEXP name, SEXP settings, SEXP wants_shapes, SEXP wants_matrix) {
  BEGIN_CPP11
  Call call;
  return call.run([&]() -> cpp11::sexp {
    const job::Command command = job::command_named(cpp11::as_cpp<std::string>(name));
    job::Job job(call.context);
    job.destinations.returns_catchments = cpp11::as_cpp<bool>(wants_shapes);
    job.destinations.returns_matrix = cpp11::as_cpp<bool>(wants_matrix);
    for (SEXP setting : cpp11::list(settings)) read_setting(setting, command, job);
    const job::Result result = command.run(std::move(job));
    call.no_route = result.why_no_route;
    return result_list(result);
  });
  END_CPP11
}

/// `start` is a lane or "any", and `track` a matrix or a vector of integers.
SEXP run_lanes(SEXP track, SEXP count, SEXP start, SEXP switch_cost, SEXP adjacent) {
  BEGIN_CPP11
  LaneRules rules{.switch_cost = cpp11::as_cpp<double>(switch_cost),
                  .adjacent = cpp11::as_cpp<bool>(adjacent)};
  if (count != R_NilValue) rules.lanes = cpp11::as_cpp<int>(count);
  if (start != R_NilValue)
    rules.start = TYPEOF(start) == STRSXP ? LaneRules::any_lane : cpp11::as_cpp<int>(start);
  Call call;
  const auto solved = [&] {
    if (Rf_isMatrix(track) == FALSE) {
      const auto points = static_cast<std::size_t>(Rf_xlength(track));
      return lanes(std::span(cpp11::safe[INTEGER_RO](track), points), rules);
    }
    const StoredGrid costs = matrix_grid(track);
    rules.walls = walls_of(costs);
    return lanes(costs.view, rules);
  };
  const auto converted = [&]() -> cpp11::sexp {
    const LaneRoute route = solved();
    if (route.blocked_at)
      call.no_route = "no route: the track is blocked at point " + index_text(*route.blocked_at);
    std::vector<double> jumps;
    for (const Jump jump : route.jumps)
      jumps.insert(jumps.end(),
                   {static_cast<double>(jump.point + 1), 1.0 * jump.from, 1.0 * jump.to});
    return named_list({"total"_nm = route.total, "start"_nm = route.start, "jumps"_nm = jumps});
  };
  return call.run(converted, true);
  END_CPP11
}

template <typename... Arguments>
R_CallMethodDef routine(const char* name, SEXP (*function)(Arguments...)) {
  // A cast by way of this type says that the mismatch is meant.
  return {name, reinterpret_cast<DL_FUNC>(reinterpret_cast<void (*)()>(function)),
          sizeof...(Arguments)};
}

}  // namespace
}  // namespace lowroad::r

// NOLINTNEXTLINE(readability-identifier-naming): R names it.
extern "C" [[gnu::visibility("default")]] void R_init_lowroad(DllInfo* library) {
  using namespace lowroad::r;
  static const R_CallMethodDef routines[]{
      routine("schema", schema), routine("run_job", run_job), routine("run_lanes", run_lanes), {}};
  lowroad::first_index = 1;
  R_registerRoutines(library, nullptr, routines, nullptr, nullptr);
  R_useDynamicSymbols(library, FALSE);
}
