#include "job/burning.hpp"

#include <list>
#include <utility>

#include "graph/grid.hpp"
#include "graph/words.hpp"
#include "io/common/fields.hpp"
#include "io/common/grid_builder.hpp"
#include "job/feature_files.hpp"
#include "job/locating.hpp"
#include "job/painted_walls.hpp"
#include "platform/pages.hpp"

namespace lowroad::job {
namespace {

struct Paint {
  /// Infinite for a wall, and NaN for none.
  double value;
  bool is_motor = false;
};

double value_in(const FeatureFile& file, std::size_t feature, const std::string& attribute) {
  const std::string_view text = trimmed(file.labels.value()[feature]);
  if (same_word(text, "wall")) return infinity;
  if (text.empty() || is_missing_mark(text)) return std::nan("");
  const std::optional<double> number = to_number(text);
  if (number && !(*number < 0)) return *number;
  throw Failure(file.name, "feature " + std::to_string(feature + 1) + ": its " +
                               in_quotes(attribute) + " is " + in_quotes(text) +
                               ", but paint is a number from 0 up, or wall");
}

/// Whether a ring, in cells, is long and on average well under a cell wide.
bool is_sliver(std::span<const Point> ring) {
  double twice_area = 0;
  double length = 0;
  for (std::size_t at = 1; at < ring.size(); ++at) {
    const Point from = ring[at - 1];
    twice_area += (ring[at].x - from.x) * (ring[at].y + from.y);
    length += std::hypot(ring[at].x - from.x, ring[at].y - from.y);
  }
  return length > 8 && std::abs(twice_area) < length * 0.75;
}

class Painter {
 public:
  Painter(Map& map, const Request& request)
      : map_(map),
        request_(request),
        grid_(map.costs.view),
        coats_(cell_count(grid_)),
        walls_(grid_) {}

  void paint(const Burn& burn) {
    const auto read = read_features(burn.path, burn.attribute, map_, request_);
    const auto* const file = std::get_if<FeatureFile>(&read);
    if (file == nullptr)
      throw Failure(burn.path, "it is a grid, and only a vector file can be painted");
    std::ranges::copy(file->companions, std::back_inserter(map_.paint_files));
    const std::size_t first = paints_.size();
    mix(*file, burn);
    const Features& features = shapes_.emplace_back(located(*file, map_, request_.caller()));
    bool is_on_grid = false;
    gdal::rasterise(file->name, features, grid_, [&](const gdal::Stroke& stroke) {
      is_on_grid = true;
      apply(features, stroke,
            static_cast<std::uint32_t>(first + features.figures[stroke.figure].feature));
    });
    if (!is_on_grid) {
      request_.caller().doubt(file->name, "none of it is on the grid, so nothing was painted: " +
                                              why_apart(*file, map_, request_.caller()));
    }
    build_bridges(file->name);
    if (is_on_grid) note_slivers(file->name, features, first);
  }

  void finish() {
    if (map_.heights) weigh_heights(*map_.heights);
    const Walls walls(grid_.type(), map_.costs.walls);
    GridBuilder costs(map_.name);
    costs.expect(cell_count(grid_));
    each_value(grid_, [&](Cell cell, auto value) {
      const std::uint32_t coat = coat_at(cell);
      costs.add(coat != 0 ? paints_[coat].value : walls.cost_of(static_cast<double>(value)));
    });
    if (map_.motor || std::ranges::any_of(paints_, &Paint::is_motor)) finish_modes();
    map_.costs = finished(costs);
    map_.file.stored = {map_.costs.view, map_.costs.owner};
    map_.is_one_number = false;
  }

 private:
  std::uint32_t& coat_at(Cell cell) { return coats_.data()[index_of(grid_, cell)]; }

  void mix(const FeatureFile& file, const Burn& burn) {
    const bool is_read = !burn.attribute.empty();
    if (is_read && !file.labels && file.features.count > 0)
      throw missing_attribute(file, burn.attribute);
    std::vector<std::size_t> blanks;
    for (std::size_t at = 0; at < file.features.count; ++at) {
      const double value = is_read ? value_in(file, at, burn.attribute) : burn.value;
      if (std::isnan(value)) blanks.push_back(at + 1);
      paints_.push_back({request_.rules.unit && value == 0 ? infinity : value,
                         burn.is_motor && request_.has_slope_factors()});
    }
    if (blanks.empty()) return;
    request_.caller().doubt(file.name, "did not paint " + counted(blanks.size(), "feature") +
                                           " with no " + in_quotes(burn.attribute) +
                                           ", of which the first is number " +
                                           std::to_string(blanks.front()));
  }

  void apply(const Features& features, const gdal::Stroke& stroke, std::uint32_t coat) {
    const double value = paints_[coat].value;
    if (std::isnan(value)) return;
    if (value == infinity) walls_.add(features, stroke);
    std::vector<Cell> crossed;
    for (const Cell cell : stroke.cells) {
      if (value < infinity && !stroke.stretch.empty() && paints_[coat_at(cell)].value == infinity) {
        crossed.push_back(cell);
        contested_.emplace_back(cell, coat);
      } else {
        coat_at(cell) = coat;
      }
    }
    if (!crossed.empty()) walls_.cross(stroke.stretch, crossed);
  }

  void build_bridges(const std::string& file) {
    const std::vector<Cell> bridges = walls_.take_bridges(file);
    std::vector<Cell> kept;
    for (const auto& [cell, coat] : std::exchange(contested_, {})) {
      if (coat_at(cell) > coat) continue;
      if (std::ranges::binary_search(bridges, cell))
        coat_at(cell) = coat;
      else
        kept.push_back(cell);
    }
    if (kept.empty()) return;
    std::ranges::sort(kept);
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
    request_.caller().note(file + ": kept the painted wall in " + counted(kept.size(), "cell") +
                           " where a line runs along it, over a cell from any crossing, first at " +
                           to_text(kept.front()));
  }

  void note_slivers(const std::string& file, const Features& features, std::size_t first) const {
    const auto count = std::ranges::count_if(features.figures, [&](const Figure& figure) {
      return figure.kind == Figure::Kind::shell &&
             !std::isnan(paints_[first + figure.feature].value) &&
             is_sliver(features.points_of(figure));
    });
    if (count == 0) return;
    request_.caller().note(
        file + ": it has " + counted(static_cast<std::size_t>(count), "polygon") +
        " narrower than a cell, whose paint may have gaps; that of a line has none");
  }

  void weigh_heights(const Costs& heights) {
    const Walls nodata(heights.view.type(), heights.walls);
    std::size_t bare = 0;
    each_value(heights.view, [&](Cell cell, auto height) {
      if (paints_[coat_at(cell)].value < infinity)
        bare += std::isfinite(nodata.cost_of(static_cast<double>(height))) ? 0 : 1;
    });
    if (bare == 0) return;
    request_.caller().note("the paint cannot open " + counted(bare, "cell") +
                           " with no height in " + request_.elevation_path);
  }

  void finish_modes() {
    GridBuilder modes(map_.name);
    modes.expect(cell_count(grid_));
    const std::uint8_t on_foot = 0;
    const GridView before =
        map_.motor ? map_.motor->view
                   : GridView(&on_foot, CostType::u8, grid_.rows(), grid_.cols(), 0, 0);
    each_value(before, [&](Cell cell, auto mode) {
      const std::uint32_t coat = coat_at(cell);
      modes.add((coat != 0 ? paints_[coat].is_motor : mode != 0) ? 1 : 0);
    });
    map_.motor = finished(modes);
  }

  Costs finished(GridBuilder& cells) const {
    const StoredGrid stored = cells.finish(grid_.rows(), grid_.cols());
    return costs_of({stored, ""}, map_.name, {});
  }

  Map& map_;
  const Request& request_;
  GridView grid_;
  /// For each cell, its place in `paints_`, which has one for each feature.
  Pages<std::uint32_t> coats_;
  std::vector<Paint> paints_{{std::nan("")}};
  std::list<Features> shapes_;
  PaintedWalls walls_;
  /// The cells of painted wall that this file's lines run over.
  std::vector<std::pair<Cell, std::uint32_t>> contested_;
};

}  // namespace

void burn_all(Map& map, const Request& request) {
  if (request.burns.empty()) return;
  require_pages(map.name, "painting the grid", cell_count(map.costs.view) * sizeof(std::uint32_t));
  Painter painter(map, request);
  for (const Burn& burn : request.burns) painter.paint(burn);
  painter.finish();
}

}  // namespace lowroad::job
