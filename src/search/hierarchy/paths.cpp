#include "search/hierarchy/paths.hpp"

#include "platform/prefetch.hpp"

namespace lowroad {

Path PathPairs::join(Path first, Path second, std::size_t list) {
  if (first.length() > 0 && second.length() > 0 &&
      first.length() + second.length() <= Path::most_packed)
    return Path::packed(first.forward(), second.forward());
  lists_[list].push_back({first, second});
  return Path::of_pair(list, lists_[list].size() - 1);
}

std::size_t PathPairs::close(std::size_t list) {
  lists_[list].shrink_to_fit();
  return lists_[list].size() * sizeof(Pair);
}

bool PathPairs::unpack(std::vector<Path>& paths, std::vector<Cell>& cells, std::size_t most) const {
  const auto pair_of = [&](Path path) { return &lists_[path.list()][path.index()]; };
  std::vector<Path> packed;
  packed.reserve(512);
  std::size_t count = cells.size();
  while (!paths.empty()) {
    Path path = paths.back();
    paths.pop_back();
    while (path.length() == 0) {
      const auto [first, second] = *pair_of(path);
      const Path later = path.is_backward() ? first.reversed() : second;
      path = path.is_backward() ? second.reversed() : first;
      if (later.length() == 0) prefetch(pair_of(later));
      paths.push_back(later);
    }
    packed.push_back(path);
    if ((count += path.length()) > most) return false;
  }
  // Writing all that a path could hold is quicker than finding where it stops.
  std::size_t end = cells.size();
  cells.resize(count + Path::most_packed);
  for (const Path path : packed) {
    Cell cell = cells[end - 1];
    const std::uint64_t steps = path.forward().steps();
    for (unsigned at = 0; at < Path::most_packed; ++at)
      cells[end + at] = cell = cell + Steps::offsets[(steps >> (4 * at)) & 15U];
    end += path.length();
  }
  cells.resize(count);
  return true;
}

std::size_t PathPairs::bytes() const {
  std::size_t bytes = 0;
  for (const auto& list : lists_) bytes += list.size() * sizeof(Pair);
  return bytes;
}

}  // namespace lowroad
