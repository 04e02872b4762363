#include "job/workspace.hpp"

#include <algorithm>

#include "graph/steps.hpp"
#include "platform/files/descriptors.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::job {
namespace {

std::string scratch_folder(const std::string& chosen, const Outputs& outputs) {
  if (!chosen.empty()) return chosen;
  const std::string beside = outputs.first_folder();
  return beside.empty() ? temporary_folder() : beside;
}

std::uint64_t bytes_for(const Question& question, const Appetite& appetite, int fields) {
  const GridView& grid = question.map.costs.view;
  const std::uint64_t planes = Steps(question.rules, grid.cols()).planes();
  const std::uint64_t of_cells = planes > 1 && appetite.fields > 0 ? 1 : 0;
  // Labels and directions each come with the arcs that they follow.
  return cell_count(grid) * (sizeof(double) * (fields * planes + of_cells) +
                             (appetite.labels ? 6 * planes : 0) + (appetite.directions ? 3 : 0));
}

}  // namespace

Workspace::Workspace(std::optional<std::uint64_t> memory, const std::string& scratch,
                     const Outputs& outputs, const Caller& caller)
    : bound_({memory, [scratch, &outputs] { return scratch_folder(scratch, outputs); },
              caller.option("memory"), caller.option("scratch"), caller.note}) {
  if (!scratch.empty())
    close_file(
        open_scratch(scratch, 1, caller.option("scratch") + " takes a folder that can be written"));
}

void Workspace::run(const Question& question, const Appetite& appetite, const Options& options,
                    const std::function<void(const Options&)>& search) {
  bound_.expect(bytes_for(question, appetite, appetite.fields));
  Options watched = options;
  watched.progress = [&](double share) {
    bound_.watch();
    return !options.progress || options.progress(share);
  };
  bound_.run_restarting([&] {
    if (bound_.has_spilled()) {
      bound_.require_scratch(bytes_for(question, appetite, std::max(appetite.fields, 1)),
                             appetite.outputs);
    }
    search(watched);
  });
}

}  // namespace lowroad::job
