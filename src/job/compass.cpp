#include "job/compass.hpp"

#include "base/strings.hpp"
#include "graph/words.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace lowroad::job {

Compass::Compass(const std::optional<Georeference>& place) {
  // A robot's map has no north, and its user sees the picture.
  if (!place || place->is_local) return;
  const auto& terms = place->transform;
  if (terms[2] == 0 && terms[4] == 0) {
    north_ = terms[5] < 0 ? Heading::n : Heading::s;
    east_ = terms[1] > 0 ? Heading::e : Heading::w;
  } else if (terms[1] == 0 && terms[5] == 0) {
    north_ = terms[4] > 0 ? Heading::e : Heading::w;
    east_ = terms[2] > 0 ? Heading::s : Heading::n;
  }
}

Heading Compass::on_grid(Heading heading) const {
  const int north = static_cast<int>(north_);
  const bool is_mirrored = (north + 2) % 8 != static_cast<int>(east_);
  const int turn = is_mirrored ? 7 : 1;
  return static_cast<Heading>((north + turn * static_cast<int>(heading)) % 8);
}

Moves Compass::on_grid(Moves moves) const {
  if (moves == Moves::sixteen() || moves == Moves::any() ||
      (north_ == Heading::n && east_ == Heading::e))
    return moves;
  std::vector<std::string_view> names;
  for (int index = 0; index < 8; ++index) {
    const auto heading = static_cast<Heading>(index);
    if (moves.has(heading)) names.push_back(name_of(on_grid(heading)));
  }
  return Moves::parse(listed(names));
}

Edge Compass::on_grid(Edge edge) const {
  constexpr std::array clockwise{Edge::top, Edge::right, Edge::bottom, Edge::left};
  const auto side =
      static_cast<Heading>(2 * (std::ranges::find(clockwise, edge) - clockwise.begin()));
  return clockwise.at(static_cast<std::size_t>(on_grid(side)) / 2);
}

Cell Compass::corner_of(const GridView& grid, Heading corner) const {
  const Heading toward = on_grid(corner);
  return {toward == Heading::se || toward == Heading::sw ? grid.rows() - 1 : 0,
          toward == Heading::ne || toward == Heading::se ? grid.cols() - 1 : 0};
}

}  // namespace lowroad::job
