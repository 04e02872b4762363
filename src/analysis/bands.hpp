#pragma once

#include <algorithm>
#include <functional>

#include "graph/box.hpp"
#include "platform/threads.hpp"
#include "search/common/run.hpp"

namespace lowroad {

/// How many threads a plain pass over every state is worth.
inline int threads_for_a_pass(const Graph& graph, const Run& run) {
  const bool is_large = graph.state_count() >= std::size_t{1} << 19U;
  return is_large || run.tuning().threads ? run.threads(graph.state_count()) : 1;
}

inline int band_height(const GridView& grid) { return std::max(32, (1 << 17) / grid.cols()); }

/// Shares the grid among `threads` in bands of whole rows.
inline void for_each_band(const GridView& grid, int threads, Run& run,
                          const std::function<void(int thread, const Box& band)>& work) {
  const std::int64_t height = band_height(grid);
  const auto bands = static_cast<std::size_t>((grid.rows() + height - 1) / height);
  run.note_threads(share_items(bands, threads, [&](int thread, std::size_t band) {
    const std::int64_t first = static_cast<std::int64_t>(band) * height;
    const std::int64_t last = std::min<std::int64_t>(first + height, grid.rows()) - 1;
    work(thread, {{static_cast<int>(first), 0}, {static_cast<int>(last), grid.cols() - 1}});
    if (thread == 0) run.tick(0);
  }));
}

}  // namespace lowroad
