#include "graph/updates.hpp"

#include <cstdint>
#include <variant>

namespace lowroad {
namespace {

bool is_upright(int side) { return side % 4 == 0; }

SlopedCorner<double> sloped_corner(const Graph& graph, Cell to, int arc, double total) {
  const Relief& relief = *graph.relief();
  const Cell from = graph.steps.before({to}, arc).cell;
  SlopedCorner<double> corner{
      total, 0, 0,
      (relief.height(to) - relief.height(from)) * relief.per_rise(1, graph.steps.is_reversed())};
  for (const Cell cell : {from, to})
    (relief.is_ridden(cell) ? corner.ridden : corner.walked) += graph.cost(cell);
  return corner;
}

/// The fractions of the golden ratio's multiples, which cover 0 to 1 evenly over any stretch.
double even_sequence(std::int32_t place) {
  return static_cast<double>(static_cast<std::uint32_t>(place) * 0x9E37'79B9U) * 0x1p-32;
}

}  // namespace

TriangleOffer through_triangle(const Graph& graph, Cell to, int side, int diagonal,
                               const Corner<double>& from_side,
                               const Corner<double>& from_diagonal) {
  const Fan& fan = graph.steps.fan(to.row, Steps::offsets[diagonal].row > 0);
  const double least = least_offer(fan.least_rise(is_upright(side)), from_side, from_diagonal);
  if (least == infinity) return {};
  const auto best_of = [&](const auto& offer_from) {
    TriangleOffer best;
    for (const Waypost<double>& post : fan.posts(is_upright(side))) {
      if (const double total = offer_from(post); total < best.total) best = {total, post.diagonal};
    }
    return TriangleOffer{std::max(best.total, least), best.share};
  };
  const Relief* const relief = graph.relief();
  if (relief == nullptr)
    return best_of([&](const auto& post) { return level_offer(post, from_side, from_diagonal); });
  const SlopedCorner<double> near = sloped_corner(graph, to, side, from_side.total);
  const SlopedCorner<double> far = sloped_corner(graph, to, diagonal, from_diagonal.total);
  const auto under = [&](const auto& curve) {
    return best_of([&](const auto& post) {
      return sloped_offer<true>(post, near, far, curve, relief->rule.too_steep, relief->map_unit);
    });
  };
  return std::visit(under, relief->rule.curve);
}

// `visit(total, arc)`.
template <typename Visit>
void CellUpdate::for_each_offer(const Visit& visit) const {
  const Cell place = graph_.steps.on_whole_grid(cell_);
  for (int arc = 0; arc < 8; ++arc) {
    if (corners_[arc].step == infinity) continue;
    visit(corners_[arc].total + corners_[arc].step, arc);
    if (arc % 2 == 1) continue;
    for (const int diagonal : {arc + 1, (arc + 7) % 8}) {
      if (corners_[diagonal].step == infinity) continue;
      const auto [total, share] =
          through_triangle(graph_, cell_, arc, diagonal, corners_[arc], corners_[diagonal]);
      visit(total, share > even_sequence(is_upright(arc) ? place.row : place.col) ? diagonal : arc);
    }
  }
}

double CellUpdate::best() const {
  double best = infinity;
  for_each_offer([&](double total, int) { best = std::min(best, total); });
  return best;
}

unsigned CellUpdate::tight_arcs() const {
  unsigned arcs = 0;
  for_each_offer([&](double total, int arc) { arcs |= (total == most_ ? 1U : 0U) << arc; });
  return arcs;
}

}  // namespace lowroad
