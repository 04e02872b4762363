#pragma once

// Below the labelled levels, a cell's weights up to the boundary of its region. Where boundaries
// are short, as in rooms and mazes, these spare a query its climb, and take a tenth of the memory
// of hub labels all the way down. They are the access nodes of transit node routing.

#include <span>
#include <vector>

#include "search/hierarchy/hub_labels.hpp"

namespace lowroad {

class ExitLabels {
 public:
  /// A vertex of a region's boundary.
  struct Exit {
    const double* label;
    std::uint32_t depth;
  };
  struct Ways {
    /// How many ancestors lie above the region.
    std::uint32_t depth;
    std::span<const Exit> exits;
    /// Up to each of those.
    const double* weights;
  };

  ExitLabels() = default;
  /// It points into `labels`' memory.
  ExitLabels(const Dissection& dissection, const UpwardArcs& arcs, const HubLabels& labels,
             const Pass& pass);

  [[nodiscard]] bool empty() const { return regions_.empty(); }

  /// For a cell that has no hub label.
  [[nodiscard]] Ways from(const SeparatorTree& tree, TreePlace place) const {
    const Region& region = regions_[region_of_[place.node]];
    return {region.depth,
            {exits_.data() + region.first_exit, region.exits},
            row_of(region, tree.nodes[place.node].vertex_at(place.depth))};
  }

  [[nodiscard]] std::size_t bytes() const;

 private:
  /// One of the largest that have no hub labels.
  struct Region {
    std::size_t first_weight;
    NodeId root;
    Vertex first;
    std::uint32_t depth, first_exit, exits;
  };

  [[nodiscard]] double* row_of(const Region& region, Vertex vertex) const {
    return weights_.data() + region.first_weight +
           std::size_t{vertex - region.first} * region.exits;
  }
  /// `places` is room for a number for each depth.
  void fill(const SeparatorTree& tree, const UpwardArcs& arcs, const Region& region,
            std::vector<std::uint32_t>& places) const;

  /// By node.
  std::vector<std::uint32_t> region_of_;
  std::vector<Region> regions_;
  std::vector<Exit> exits_;
  Pages<double> weights_;
};

}  // namespace lowroad
