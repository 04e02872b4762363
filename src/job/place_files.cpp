#include "job/place_files.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "graph/walls.hpp"
#include "graph/words.hpp"
#include "io/gdal/rasterising.hpp"
#include "job/feature_files.hpp"
#include "job/locating.hpp"

namespace lowroad::job {
namespace {

/// Null if the places are to be numbered.
const std::vector<std::string>* usable_labels(const FeatureFile& file, const Request& request) {
  const bool is_named = !request.id.empty();
  if (!file.labels && is_named) throw missing_attribute(file, request.id);
  if (!file.labels) return nullptr;
  const std::vector<std::string>& labels = *file.labels;
  const auto blank = std::ranges::find(labels, "");
  if (blank == labels.end()) return &labels;
  const std::string lack = "place " + std::to_string(blank - labels.begin() + 1) + " has no " +
                           in_quotes(is_named ? request.id : "id");
  if (is_named) throw Failure(file.name, lack + "; fill it in, or name another column");
  // QGIS gives every new shapefile an empty column of that name.
  if (std::ranges::count(labels, "") != std::ssize(labels)) {
    request.caller().doubt(
        file.name, lack + ", so all are numbered in order; see " + request.caller().option("id"));
  }
  return nullptr;
}

SiteFile sites_of(const FeatureFile& file, const Map& map, const Request& request) {
  if (file.features.count == 0) throw Failure(file.name, "it has no places");
  const auto* const labels = usable_labels(file, request);
  const Features features = located(file, map, request.caller());
  SiteFile found{file.name, {}, file.companions, why_apart(file, map, request.caller())};
  std::vector<std::size_t> site_of(features.count);
  std::unordered_map<std::string_view, std::size_t> by_id;
  for (std::size_t at = 0; at < features.count; ++at) {
    const std::size_t next = found.sites.size();
    site_of[at] = labels != nullptr ? by_id.try_emplace((*labels)[at], next).first->second : next;
    if (site_of[at] == next)
      found.sites.push_back(
          {.id = labels != nullptr ? (*labels)[at] : std::to_string(at + 1), .is_points = true});
  }
  for (const Figure& figure : features.figures) {
    Site& site = found.sites[site_of[figure.feature]];
    const auto points = features.points_of(figure);
    site.positions.insert(site.positions.end(), points.begin(), points.end());
    site.is_points &= figure.kind == Figure::Kind::point;
  }
  gdal::rasterise(file.name, features, map.costs.view, [&](const gdal::Stroke& stroke) {
    Place& cells = found.sites[site_of[features.figures[stroke.figure].feature]].cells;
    cells.insert(cells.end(), stroke.cells.begin(), stroke.cells.end());
  });
  for (Site& site : found.sites) {
    if (!std::ranges::is_sorted(site.cells)) std::ranges::sort(site.cells);
    site.cells.erase(std::unique(site.cells.begin(), site.cells.end()), site.cells.end());
  }
  return found;
}

}  // namespace

SiteFile read_sites(const std::string& path, const Map& map, const Request& request) {
  const auto read = read_features(path, request.id.empty() ? "id" : request.id, map, request);
  if (const auto* const file = std::get_if<FeatureFile>(&read))
    return sites_of(*file, map, request);
  const auto& grid = std::get<NamedIds>(read);
  SiteFile found{grid.name, {}, grid.companions};
  std::int64_t last = 0;
  for (const auto& [id, cell] : ids_and_cells(grid.ids, grid.name)) {
    if (std::exchange(last, id) != id) found.sites.push_back({std::to_string(id)});
    found.sites.back().cells.push_back(cell);
  }
  return found;
}

std::vector<std::pair<std::int64_t, Cell>> ids_and_cells(const Costs& ids,
                                                         const std::string& name) {
  const Walls nodata(ids.view.type(), ids.walls);
  std::vector<std::pair<std::int64_t, Cell>> found;
  each_value(ids.view, [&]<typename T>(Cell cell, T stored) {
    const double id = stored == 0 ? infinity : nodata.cost_of(static_cast<double>(stored));
    if (std::isinf(id)) return;
    const bool is_exact = std::is_integral_v<T> || (id < 0x1p53 && std::floor(id) == id);
    if (id < 0 || !is_exact || static_cast<std::int64_t>(stored) < 0) {
      throw Failure(name, "the source id at " + to_text(cell) + " is " + to_text(id) +
                              ", but ids are whole numbers from 1 up, with 0 or nodata elsewhere");
    }
    found.emplace_back(static_cast<std::int64_t>(stored), cell);
  });
  if (found.empty()) throw Failure(name, "it has no sources: every cell is 0 or nodata");
  std::ranges::stable_sort(found, {}, [](const auto& source) { return source.first; });
  return found;
}

}  // namespace lowroad::job
