#include "search/any_angle/rays.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "graph/any_angle/lines.hpp"

namespace lowroad {
namespace {

// In a cell's longer side. The error is greatest at about three times this, and falls as this
// grows. Oblong cells are interpolated over more of their side, and need more.
constexpr double reach_of_square_cells = 10, reach_of_oblong_cells = 16;
constexpr int most_reach = ray_margin - 1;

struct Seed {
  Cell cell;
  double total;
  bool is_ray;
  std::size_t origin;

  bool operator<(const Seed& other) const {
    return std::tie(cell, total, is_ray, origin) <
           std::tie(other.cell, other.total, other.is_ray, other.origin);
  }
};

void keep_the_best_at_each_cell(std::vector<Seed>& seeds) {
  const auto is_same_cell = [](const Seed& a, const Seed& b) { return a.cell == b.cell; };
  seeds.erase(std::unique(seeds.begin(), seeds.end(), is_same_cell), seeds.end());
}

/// Whether the sources beside it that are as cheap all lie within a right angle. Otherwise it is
/// inside an area or along a line, where the front is straight. It is one of `sources`.
bool is_a_point(const Graph& graph, std::span<const Seed> sources, const Seed& source) {
  // Most of an area's cells are told by those before and after them, without a search.
  const auto is_beside = [&](int by) {
    const Seed& other = *(&source + by);
    return other.cell == source.cell + Cell{0, by} && other.total <= source.total;
  };
  if (&source != &sources.front() && &source != &sources.back() && is_beside(-1) && is_beside(1))
    return false;
  unsigned beside = 0;
  for (int arc = 0; arc < 8; ++arc) {
    const Cell cell = graph.steps.after({source.cell}, arc).cell;
    const auto other = std::ranges::lower_bound(sources, cell, {}, &Seed::cell);
    if (other == sources.end() || other->cell != cell || other->total > source.total) continue;
    beside |= 1U << static_cast<unsigned>(arc);
    if (arc >= 4 && (beside >> (arc - 4U) & 1U) != 0) return false;
  }
  return std::ranges::any_of(std::array{0x07U, 0x0EU, 0x1CU, 0x38U, 0x70U, 0xE0U, 0xC1U, 0x83U},
                             [&](unsigned right_angle) { return (beside & ~right_angle) == 0; });
}

/// The cells that a source casts rays to: an ellipse on the grid, which is a circle on the ground.
class Disc {
 public:
  /// `centre` is the source's cell, or its copy across an edge that wraps.
  Disc(const Graph& graph, const Seed& from, Cell centre)
      : source(from), centre_(centre), cost_(graph.cost(from.cell)) {
    const auto length_of = [&](Heading heading) {
      return graph.step_length(from.cell, graph.steps.toward(static_cast<int>(heading)));
    };
    size_ = {length_of(Heading::s), length_of(Heading::e)};
    const auto [shorter, longer] = std::minmax(size_.height, size_.width);
    radius_ = longer * (longer > 1.1 * shorter ? reach_of_oblong_cells : reach_of_square_cells);
    const auto cells = [&](double side) {
      return static_cast<std::int32_t>(std::min<double>(radius_ / side, most_reach));
    };
    Cell reach{cells(size_.height), cells(size_.width)};
    // A line goes the shorter way round.
    if (const int girth = graph.steps.girth()) reach.col = std::min(reach.col, (girth - 1) / 2);
    const Cell room = box_of(graph.grid).last - centre;
    box = Box{centre - reach,
              centre + Cell{std::min(reach.row, room.row), std::min(reach.col, room.col)}}
              .within(box_of(graph.grid));
  }

  /// Calls `visit(cell, guess)` with the total that each cell of `patch` has on even ground.
  template <typename Visit>
  void for_each_cell(const Box& patch, const Visit& visit) const {
    box.within(patch).for_each_cell([&](Cell cell) {
      const double down = (cell.row - centre_.row) * size_.height;
      const double across = (cell.col - centre_.col) * size_.width;
      const double length = std::sqrt(down * down + across * across);
      if (length <= radius_) visit(cell, source.total + cost_ * length);
    });
  }

  Seed source;
  Box box;

 private:
  Cell centre_;
  double cost_;
  CellSize size_;
  double radius_;
};

constexpr int patch_side = 32;

/// Adds the rays that end in one square of the grid.
void cast_into(const Graph& graph, Cell corner, std::span<const Disc* const> discs,
               std::vector<Seed>& rays) {
  const Box patch{corner, corner + Cell{patch_side - 1, patch_side - 1}};
  const auto place_of = [&](Cell cell) {
    return static_cast<std::size_t>(cell.row - corner.row) * patch_side + (cell.col - corner.col);
  };
  std::array<double, std::size_t{patch_side} * patch_side> guesses{};
  guesses.fill(infinity);
  for (const Disc* const disc : discs) {
    disc->for_each_cell(patch, [&](Cell cell, double guess) {
      guesses[place_of(cell)] = std::min(guesses[place_of(cell)], guess);
    });
  }
  for (const Disc* const disc : discs) {
    disc->for_each_cell(patch, [&](Cell cell, double guess) {
      if (guess != guesses[place_of(cell)]) return;
      const Seed& source = disc->source;
      const double total = source.total + measure_line(graph, source.cell, cell).cost;
      if (total < infinity) rays.push_back({cell, total, true, source.origin});
    });
  }
}

std::vector<Disc> discs_of(const Graph& graph, std::span<const Seed> sources) {
  std::vector<Disc> discs;
  const int girth = graph.steps.wraps() ? graph.grid.cols() : 0;
  for (const Seed& source : sources) {
    // Steps are exact on free ground.
    if (graph.cost(source.cell) == 0 && graph.relief() == nullptr) continue;
    if (!is_a_point(graph, sources, source)) continue;
    discs.emplace_back(graph, source, source.cell);
    if (girth > 0 && source.cell.col < most_reach)
      discs.emplace_back(graph, source, source.cell + Cell{0, girth});
    if (girth > 0 && source.cell.col >= girth - most_reach)
      discs.emplace_back(graph, source, source.cell - Cell{0, girth});
  }
  return discs;
}

}  // namespace

RayedSeeds with_rays(const Graph& graph, std::span<const Source> sources) {
  std::vector<Seed> own;
  for (std::size_t at = 0; at < sources.size(); ++at) {
    const auto [cell, spent] = sources[at];
    if (spent < infinity && graph.is_open(cell))
      own.push_back({cell, graph.start_total(cell, spent), false, at});
  }
  if (!std::is_sorted(own.begin(), own.end())) std::sort(own.begin(), own.end());
  keep_the_best_at_each_cell(own);

  const std::vector<Disc> discs = discs_of(graph, own);
  std::vector<std::pair<Cell, const Disc*>> by_patch;
  for (const Disc& disc : discs) {
    if (disc.box.cols() <= 0) continue;
    const auto patch_of = [](Cell cell) {
      return Cell{cell.row / patch_side, cell.col / patch_side};
    };
    Box{patch_of(disc.box.first), patch_of(disc.box.last)}.for_each_cell([&](Cell patch) {
      by_patch.emplace_back(Cell{patch.row * patch_side, patch.col * patch_side}, &disc);
    });
  }
  std::sort(by_patch.begin(), by_patch.end());

  // A row of patches at a time, so that only the result is ever held whole.
  RayedSeeds rayed;
  std::vector<Seed> band;
  std::vector<const Disc*> near;
  auto next_own = own.begin();
  const auto finish_band = [&](std::int64_t end_row) {
    for (; next_own != own.end() && next_own->cell.row < end_row; ++next_own)
      band.push_back(*next_own);
    if (!std::is_sorted(band.begin(), band.end())) std::sort(band.begin(), band.end());
    keep_the_best_at_each_cell(band);
    for (const Seed& seed : band) {
      rayed.seeds.push_back({seed.cell, seed.total});
      rayed.origins.push_back(seed.origin);
    }
    band.clear();
  };
  for (auto at = by_patch.begin(); at != by_patch.end();) {
    const Cell corner = at->first;
    for (near.clear(); at != by_patch.end() && at->first == corner; ++at)
      near.push_back(at->second);
    cast_into(graph, corner, near, band);
    if (at == by_patch.end() || at->first.row != corner.row)
      finish_band(std::int64_t{corner.row} + patch_side);
  }
  finish_band(graph.grid.rows());
  return rayed;
}

}  // namespace lowroad
