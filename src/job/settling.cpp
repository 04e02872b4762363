#include "job/settling.hpp"

#include <fmt/format.h>

#include "base/rounding.hpp"
#include "graph/clearance.hpp"
#include "graph/grid.hpp"
#include "graph/words.hpp"
#include "job/snapping.hpp"

namespace lowroad::job {
namespace {

/// Counts places, and names the first few.
class Roll {
 public:
  void add(const std::string& name) {
    if (++count_ <= most_named) names_.push_back(name);
  }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::string text(const std::string& state) const {
    return counted(count_, "place") + ' ' + state + " (" + listed(names_) +
           (count_ > most_named ? " and " + std::to_string(count_ - most_named) + " more)" : ")");
  }

 private:
  static constexpr std::size_t most_named = 5;
  std::size_t count_ = 0;
  std::vector<std::string> names_;
};

/// The positions from which a place's distance to open ground is measured.
std::vector<Point> outskirts_of(const Site& site) {
  std::vector<Point> positions = site.positions;
  if (site.is_points) return positions;
  for (const Cell cell : site.cells) {
    const auto has = [&](Cell offset) {
      return std::ranges::binary_search(site.cells, cell + offset);
    };
    if (!has({-1, 0}) || !has({0, -1}) || !has({0, 1}) || !has({1, 0}))
      positions.push_back(middle_of(cell));
  }
  return positions;
}

bool has_lost_point(const Site& site, const Graph& graph) {
  return site.is_points && site.positions.size() > 1 &&
         std::ranges::any_of(site.positions, [&](Point point) {
           const auto cell = cell_holding(point, graph.grid);
           return !cell || !graph.is_open(*cell);
         });
}

}  // namespace

void settle(SiteFile& file, const Map& map, const Request& request, const Rules& rules) {
  const Caller& caller = request.caller();
  const Graph graph = graph_with_clearance(map.costs.view, rules);
  std::optional<Ruler> ruler;
  std::optional<Snapper> snapper;
  if (request.snap) {
    snapper.emplace(graph, ruler.emplace(map, request, rules));
    if (std::isnan(ruler->between({}, {}))) {
      throw Failure(map.name, "its cells have no size that " + caller.option("snap") +
                                  " could measure by; give " + caller.option("cell-size"));
    }
  }
  Roll moved, partial, walled, outside, nowhere;  // NOLINT(readability-isolate-declaration)
  for (Site& site : file.sites) {
    if (std::ranges::any_of(site.cells, [&](Cell cell) { return graph.is_open(cell); })) {
      if (has_lost_point(site, graph)) partial.add(in_quotes(site.id));
      continue;
    }
    const std::string name = !file.is_typed           ? in_quotes(site.id)
                             : site.cells.size() == 1 ? to_text(site.cells[0])
                                                      : "number " + site.id;
    if (const auto snap =
            snapper ? snapper->nearest(outskirts_of(site), request.snap.value()) : std::nullopt) {
      site.cells = {snap->cell};
      const std::string unit = ruler.value().unit();
      moved.add(fmt::format("{} by {}{}{}", name, rounded_text(snap->distance, 3),
                            unit.empty() ? "" : " ", unit));
    } else {
      site.is_left_out = true;
      (!site.cells.empty() ? walled : site.positions.empty() ? nowhere : outside).add(name);
    }
  }
  if (outside.count() + nowhere.count() == file.sites.size())
    throw Failure(file.name, "none of its places is on the grid: " + file.why_apart);
  if (moved.count() > 0) caller.note(file.name + ": moved " + moved.text("to open ground"));
  if (partial.count() > 0) {
    caller.note(file.name + ": points on walls or off the grid do not count, in " +
                partial.text("with others on open ground") +
                "; an id for each point keeps them apart");
  }
  // That there is no route is then said instead.
  if (file.is_typed && walled.count() == file.sites.size()) return;
  std::vector<std::string> losses;
  if (walled.count() > 0)
    losses.push_back(walled.text(rules.elevation ? "on walls or with no height" : "on walls"));
  if (outside.count() > 0) losses.push_back(outside.text("off the grid"));
  const std::string remedy =
      losses.empty() ? ""
      : request.snap ? "; a larger " + caller.option("snap") + " reaches further"
                     : "; " + caller.option("snap", "DISTANCE") + " moves them to open ground";
  if (nowhere.count() > 0) losses.push_back(nowhere.text("with no position on this map"));
  if (!losses.empty()) caller.doubt(file.name, "left out " + listed(losses, " and ") + remedy);
}

}  // namespace lowroad::job
