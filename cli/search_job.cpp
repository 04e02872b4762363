#include "search_job.hpp"

#include "io/failure.hpp"
#include "kernels/kernel.hpp"
#include "lowroad/error.hpp"
#include "progress.hpp"

namespace lowroad::cli {
namespace {

std::vector<std::string> all_inputs(const SearchFlags& flags, std::vector<std::string> others) {
  for (std::string& path : flags.grid.inputs(flags.path)) others.push_back(std::move(path));
  require_one_standard_input(others);
  return others;
}

std::string remedy_for(Error::Kind kind) {
  switch (kind) {
    case Error::Kind::negative_cost: return "; if negative values mark walls, give --wall=..-1";
    case Error::Kind::total_too_large:
      return "; if huge costs mark walls, name them with --wall, or limit the search with "
             "--max-cost";
    default: return "";
  }
}

}  // namespace

void SearchFlags::declare(Flags& flags) {
  rules.declare(flags);
  grid.declare(flags);
  flags.group("Running");
  run.declare(flags);
}

SearchJob::SearchJob(const SearchFlags& flags, std::vector<std::string> other_inputs)
    : flags_(flags), outputs_(all_inputs(flags, std::move(other_inputs))) {
  flags.rules.check();
  chosen_kernel();  // A bad LOWROAD_KERNEL is not the grid's fault.
}

const LoadedGrid& SearchJob::load() {
  const LoadedGrid& grid = grid_.emplace(flags_.grid.load(flags_.path));
  outputs_.protect(grid.file.companions);
  name_ = grid.name;
  read_seconds_ = grid.read_seconds;
  solve_seconds_ = grid.conversion_seconds;
  return grid;
}

void SearchJob::search(const std::function<void(const Options&)>& work) {
  ProgressBar bar;
  Stopwatch watch;
  try {
    work({flags_.run.threads, bar.callback(), &stats_});
  } catch (const Error& error) {
    throw Failure(name_, error.what() + remedy_for(error.kind()));
  } catch (const std::bad_alloc&) {
    throw Failure(name_, "the search does not fit in the memory that this process may use");
  }
  solve_seconds_ += watch.lap();
}

void SearchJob::print_stats() const {
  flags_.run.print_stats(stats_, read_seconds_, solve_seconds_);
}

}  // namespace lowroad::cli
