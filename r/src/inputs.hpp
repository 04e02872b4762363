#pragma once

// From R's values to a job's. R/inputs.R has put each in the one form that is read here.

#include <cpp11/list.hpp>

#include "job/commands/command.hpp"

namespace lowroad::r {

/// "skip_rows = 2".
std::string as_argument(std::string_view option, std::string_view value);

/// Views a matrix of doubles, integers or truths in place, with NA for nodata.
StoredGrid matrix_grid(SEXP matrix);

/// Reads one value of an option: a list of its `option`, `text`, `numbers` and `data`.
void read_setting(const cpp11::list& setting, const job::Command& command, job::Job& job);

}  // namespace lowroad::r
