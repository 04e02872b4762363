#pragma once

#include <cstddef>
#include <functional>

#include "search/common/run.hpp"

namespace lowroad {

/// Shares `count` searches among up to `threads` threads, each search on one. `work` gets the
/// thread's number, the search's, and a run to use. Only the caller's thread reports progress: the
/// share of these searches that is done.
void search_one_each(std::size_t count, int threads, Run& run,
                     const std::function<void(int, std::size_t, Run&)>& work);

}  // namespace lowroad
