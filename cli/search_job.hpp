#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common_flags.hpp"
#include "grid_flags.hpp"
#include "io/output.hpp"
#include "rule_flags.hpp"

namespace lowroad::cli {

/// The flags of every command that searches a grid.
struct SearchFlags {
  /// Declares all but GRID, which comes first in a command's own `declare`.
  void declare(Flags& flags);

  std::string path;
  RuleFlags rules;
  GridFlags grid;
  RunFlags run;
};

/// The steps that those commands share, in order: open the outputs, load, search, write, finish.
class SearchJob {
 public:
  /// `other_inputs` are the files that the command reads besides the grid and its cost table.
  SearchJob(const SearchFlags& flags, std::vector<std::string> other_inputs);

  Outputs& outputs() { return outputs_; }

  const LoadedGrid& load();

  /// Times `work` under a progress bar, and adds the file's name and a remedy to what it throws.
  void search(const std::function<void(const Options&)>& work);

  /// Writes `--stats`, which must come after every other message.
  void print_stats() const;

 private:
  const SearchFlags& flags_;
  Outputs outputs_;
  std::optional<LoadedGrid> grid_;
  std::string name_;
  Stats stats_;
  double read_seconds_ = 0;
  double solve_seconds_ = 0;
};

}  // namespace lowroad::cli
