// Unwrapped longitudes lie on copies of the world side by side. What is on each copy is cut out and
// moved to the middle one.

#include "io/geo/globe_shapes.hpp"

#include <algorithm>
#include <cmath>

#include "io/gdal/geometry.hpp"
#include "io/geo/rings.hpp"
#include "io/geo/systems.hpp"
#include "io/geo/unwrapping.hpp"

namespace lowroad {
namespace {

class WorldFolder {
 public:
  WorldFolder(const Features& features, const Georeference& place, const std::string& file)
      : given_(features),
        place_(place),
        file_(file),
        runs_(unwrapped(features, place, file)),
        folded_{.system = std::string(wgs84), .has_heights = features.has_heights} {}

  Features fold() && {
    const std::vector<Figure>& figures = given_.figures;
    const Bounds clear = clear_of_seam();
    for (std::size_t at = 0; folded_.count < given_.count;) {
      ++folded_.count;
      std::vector<Features> pieces;
      for (; at < figures.size() && figures[at].feature + 1 == folded_.count;
           at += given_.with_holes(at).size()) {
        if (figures[at].kind == Figure::Kind::line) {
          add_line(runs_[at]);
          continue;
        }
        Features polygon = folded_polygon(at);
        const Bounds extent = x_range(given_.points_of(figures[at]));
        // Pieces that share an edge are no valid multipolygon until they are joined.
        if (extent.least < clear.least || extent.most > clear.most)
          pieces.push_back(std::move(polygon));
        else
          add_rings(polygon);
      }
      add_rings(joined(pieces));
    }
    wind(folded_, Winding::anticlockwise);
    // Adding 0 turns -0 into 0.
    for (Point& point : folded_.points)
      point = {point.x / ticks_a_degree + 0.0, point.y / ticks_a_degree + 0.0, point.z};
    return std::move(folded_);
  }

 private:
  static constexpr double half_turn = ticks_a_turn / 2;

  static Bounds x_range(std::span<const Point> points) {
    const auto [west, east] = std::ranges::minmax(points, {}, &Point::x);
    return {west.x, east.x};
  }

  /// The copies of the world that a ring reaches into, counted east from the middle one.
  static std::pair<int, int> copies_under(std::span<const Point> ring) {
    const Bounds range = x_range(ring);
    return {static_cast<int>(std::floor((range.least + half_turn) / ticks_a_turn)),
            static_cast<int>(std::ceil((range.most - half_turn) / ticks_a_turn))};
  }

  static Features polygon_of(std::span<const Point> ring) {
    Features polygon{1};
    polygon.add(Figure::Kind::shell, ring);
    return polygon;
  }

  static void move_west(std::span<Point> points, int copies) {
    for (Point& point : points) point.x -= copies * ticks_a_turn;
  }

  /// A map that goes round the globe meets itself at its sides. This is the x between them.
  [[nodiscard]] Bounds clear_of_seam() const {
    Bounds sides{-infinity, infinity};
    if (given_.points.empty()) return sides;
    const Bounds map = x_range(given_.points);
    const Measures measures = measures_of(place_, file_);
    const double radians = (map.most - map.least) * measures.unit /
                           (measures.in_degrees ? 1 : measures.ellipsoid.radius);
    const bool is_parted_there = place_.system == wgs84 && map.least >= -180 && map.most <= 180;
    // Some projections shrink the equator's length several times.
    if (radians < 1 || is_parted_there) return sides;
    const double margin = 2.5 * place_.cell_size().width;
    return {map.least + margin, map.most - margin};
  }

  /// In pairs, so that no piece goes through more than log n unions.
  [[nodiscard]] Features joined(std::span<const Features> pieces) const {
    if (pieces.size() < 2) return pieces.empty() ? Features{1} : pieces[0];
    const std::size_t half = pieces.size() / 2;
    return gdal::overlaid(file_, gdal::Overlay::either, joined(pieces.first(half)),
                          joined(pieces.subspan(half)));
  }

  [[nodiscard]] Features folded_ring(std::span<const Point> ring) const {
    const auto [first, last] = copies_under(ring);
    std::vector<Features> pieces;
    for (int copy = first; copy <= last; ++copy) {
      Features piece = polygon_of(ring);
      move_west(piece.points, copy);
      if (first != last) {
        const Point world[]{{-half_turn, -half_turn},
                            {half_turn, -half_turn},
                            {half_turn, half_turn},
                            {-half_turn, half_turn}};
        piece = gdal::overlaid(file_, gdal::Overlay::both, piece, polygon_of(world));
        for (Point& point : piece.points) point = {std::round(point.x), std::round(point.y)};
      }
      pieces.push_back(std::move(piece));
    }
    return joined(pieces);
  }

  [[nodiscard]] Features folded_polygon(std::size_t shell) {
    const auto is_cut = [&](std::size_t ring) {
      const auto [first, last] = copies_under(runs_[ring]);
      return first < last;
    };
    // A hole that reaches the world's edge is a notch there.
    const auto is_inland = [](Point point) { return std::abs(point.y) < ticks_to_pole; };
    Features polygon = folded_ring(runs_[shell]);
    Features holes{1};
    std::vector<Features> notches;
    for (std::size_t at = shell + 1, end = shell + given_.with_holes(shell).size(); at < end;
         ++at) {
      if (is_cut(at) || !std::ranges::all_of(runs_[at], is_inland)) {
        notches.push_back(folded_ring(runs_[at]));
      } else {
        move_west(runs_[at], copies_under(runs_[at]).first);
        (is_cut(shell) ? holes : polygon)
            .add(is_cut(shell) ? Figure::Kind::shell : Figure::Kind::hole, runs_[at]);
      }
    }
    for (const Features& taken : {joined(notches), holes}) {
      if (!taken.figures.empty())
        polygon = gdal::overlaid(file_, gdal::Overlay::first_only, polygon, taken);
    }
    return polygon;
  }

  void add_rings(const Features& polygons) {
    for (const Figure& figure : polygons.figures) {
      std::vector<Point> ring;
      for (const Point to : polygons.points_of(figure)) {
        // A globe would draw an edge of half a turn or more the other way round.
        const Point from = ring.empty() ? to : ring.back();
        const int steps = std::abs(to.x - from.x) < half_turn ? 1 : 4;
        for (int step = 1; step < steps; ++step) {
          const double share = static_cast<double>(step) / steps;
          ring.push_back({std::round(std::lerp(from.x, to.x, share)),
                          std::round(std::lerp(from.y, to.y, share))});
        }
        ring.push_back({std::round(to.x), std::round(to.y)});
      }
      folded_.add(figure.kind, ring);
    }
  }

  void add_line(std::span<const Point> line) {
    std::vector<Point> part{line.front()};
    int copy = static_cast<int>(std::nearbyint(line.front().x / ticks_a_turn));
    const auto end_part = [&] {
      move_west(part, copy);
      if (part.size() > 1) folded_.add(Figure::Kind::line, part);
    };
    for (const Point to : line.subspan(1)) {
      while (std::abs(to.x - copy * ticks_a_turn) > half_turn) {
        const Point from = part.back();
        const int way = to.x > from.x ? 1 : -1;
        const double edge = copy * ticks_a_turn + way * half_turn;
        const double share = (edge - from.x) / (to.x - from.x);
        const Point cut{edge, std::round(std::lerp(from.y, to.y, share)),
                        std::lerp(from.z, to.z, share)};
        if (share > 0) part.push_back(cut);
        end_part();
        part = {cut};
        copy += way;
      }
      part.push_back(to);
    }
    end_part();
  }

  const Features& given_;
  const Georeference& place_;
  const std::string& file_;
  std::vector<std::vector<Point>> runs_;
  Features folded_;
};

}  // namespace

Features on_globe(const Features& features, const Georeference& place, const std::string& file) {
  return WorldFolder(features, place, file).fold();
}

}  // namespace lowroad
