#pragma once

// From a job's result to R's plain values, which R/results.R makes into its user's classes.

#include <cpp11/list.hpp>
#include <cpp11/named_arg.hpp>

#include "job/commands/command.hpp"

namespace lowroad::r {

using cpp11::literals::operator""_nm;

inline cpp11::sexp named_list(std::initializer_list<cpp11::named_arg> items) {
  return static_cast<SEXP>(cpp11::writable::list(items));
}

/// Its grids are matrices, or with a georeference, vectors that lie row after row as terra's do.
cpp11::sexp result_list(const job::Result& result);

}  // namespace lowroad::r
