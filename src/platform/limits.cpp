#include "platform/limits.hpp"

#include <algorithm>

#include "platform/backing.hpp"

namespace lowroad {

std::uint64_t memory_limit() {
  static const std::uint64_t limit = find_memory_limit();
  return limit;
}

int threads_allowed(int most, std::uint64_t states, bool each_searches) {
  if (most == 1) return 1;
  // With room for the results, such as a corridor's two fields and their picture.
  constexpr std::uint64_t most_bytes_a_state = 48;
  const std::uint64_t search = most_bytes_a_state * states;
  const int cores = usable_cores();
  int wanted = most == 0 ? cores : std::min(most, cores);
  if (Backing* const bound = backing(); bound != nullptr && each_searches) {
    const std::uint64_t fitting = bound->has_spilled() ? 1 : bound->room() / (search / 2 + 1);
    wanted = static_cast<int>(std::clamp<std::uint64_t>(fitting, 1, wanted));
  }
  return threads_that_fit(wanted, search, each_searches ? search : 0);
}

}  // namespace lowroad
