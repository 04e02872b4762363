#include "search/hierarchy/dissection.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <mutex>
#include <utility>

#include "search/common/one_each.hpp"
#include "search/hierarchy/cuts.hpp"

namespace lowroad {
namespace {

/// A connected region that is yet to be split.
struct Region {
  Vertex first;
  std::uint32_t cells, depth;
  /// How many times it has been flooded.
  std::uint16_t round;
};

struct CellState {
  /// Those whose arcs lead to no separator.
  std::uint16_t directions;
  /// The last round that flooded it.
  std::uint16_t round;
};

/// What the threads share. Each touches only the cells and vertices of its own regions.
struct Unsplit {
  Pages<CellState> states;
  /// By vertex. A flood reads a region's cells from one, and lists its parts in the other.
  std::array<Pages<FloodedCell>, 2> lists;
};

Pages<std::uint16_t> directions_of(const Graph& graph, Run& run) {
  Pages<std::uint16_t> directions(cell_count(graph.grid));
  box_of(graph.grid).for_each_cell([&](Cell cell) {
    run.tick_now_and_then();
    if (!graph.is_open(cell)) return;
    for (const unsigned direction : graph.steps.arcs()) {
      if ((direction & 4U) != 0) continue;  // It is the way back of another.
      const Cell to = graph.steps.after({cell}, static_cast<int>(direction)).cell;
      if (!graph.grid.contains(to) || to == cell ||
          graph.step_cost(cell, graph.steps.toward(static_cast<int>(direction))) == infinity)
        continue;
      directions[index_of(graph.grid, cell)] |= 1U << direction;
      directions[index_of(graph.grid, to)] |= 1U << (direction ^ 4U);
    }
  });
  return directions;
}

class Splitter {
 public:
  Splitter(const Graph& graph, Unsplit& unsplit, Cell* cells)
      : graph_(graph), unsplit_(unsplit), cells_(cells), cuts_(graph.steps, graph.grid.cols()) {}

  /// Lists the connected parts of what is left of `whole`, once it has lost its first `lost` cells.
  void flood_parts(const Region& whole, std::uint32_t lost) {
    const auto round = static_cast<std::uint16_t>(whole.round + 1);
    const std::span<const FloodedCell> before = list_of(whole);
    FloodedCell* const list = unsplit_.lists[round % 2].data();
    Vertex end = whole.first + lost;
    // The last cell of one flood is far out, so the levels of the next run across the region.
    for (auto seed = before.rbegin(); end < whole.first + whole.cells; ++seed) {
      if (std::exchange(round_of(seed->cell), round) == round) continue;
      const Vertex first = end;
      list[first] = {seed->cell, 0};
      end += flood(list + first, round);
      waiting_.push_back({first, end - first, whole.depth + lost, round});
    }
  }

  /// Splits the waiting parts of a region of so many `cells`, and theirs. Returns those that start
  /// other branches instead.
  std::vector<Region> split_branch(const Branches& branches, std::uint32_t cells, Run& run) {
    std::vector<Region> left;
    while (!waiting_.empty()) {
      const Region region = waiting_.back();
      waiting_.pop_back();
      if (region.cells > 4096) run.tick(0);
      if (branches.is_root(region.cells, cells)) {
        left.push_back(region);
      } else {
        split(region);
      }
    }
    return left;
  }

  /// Finds its separator, and leaves its parts waiting.
  void split(const Region& region) {
    const std::optional<Cut> cut =
        region.cells > tuned::cells_in_a_leaf ? cuts_.best_cut(list_of(region)) : std::nullopt;
    line_.clear();
    if (cut) {
      separate(region, *cut);
    } else {
      for (const FloodedCell& at : list_of(region)) line_.push_back(at.cell);
    }
    const auto size = static_cast<std::uint32_t>(line_.size());
    rank_line(cells_ + region.first);
    separators.push_back({region.first, size, region.cells, region.depth});
    if (cut) flood_parts(region, size);
  }

  std::vector<Separator> separators;

 private:
  [[nodiscard]] std::span<const FloodedCell> list_of(const Region& region) const {
    return {&unsplit_.lists[region.round % 2][region.first], region.cells};
  }
  [[nodiscard]] CellState& state_of(Cell cell) const {
    return unsplit_.states[index_of(graph_.grid, cell)];
  }
  [[nodiscard]] std::uint16_t& round_of(Cell cell) const { return state_of(cell).round; }

  // Breadth-first, from the first of `list` and into it. Returns how many it then holds.
  std::uint32_t flood(FloodedCell* list, std::uint16_t round) const {
    std::uint32_t end = 1;
    for (std::uint32_t next = 0; next < end; ++next) {
      const FloodedCell from = list[next];
      for_each_neighbour(from.cell, [&](Cell to, unsigned) {
        if (std::exchange(round_of(to), round) != round) list[end++] = {to, from.level + 1};
      });
    }
    return end;
  }

  template <typename Visit>
  void for_each_neighbour(Cell cell, const Visit& visit) const {
    for (unsigned left = state_of(cell).directions; left != 0; left &= left - 1) {
      const auto direction = static_cast<unsigned>(std::countr_zero(left));
      visit(graph_.steps.wrapped(cell + Steps::offsets[direction]), direction);
    }
  }

  // Takes out of the region each cell that has an arc across the cut.
  void separate(const Region& region, const Cut& cut) {
    constexpr std::uint16_t beyond_the_cut = 0;
    for (const FloodedCell& at : list_of(region)) {
      const int past = cut.axis.line_of(at) - cut.line;
      if (past <= -cut.axis.reach || past > cut.axis.reach) continue;
      if (past > 0) {
        round_of(at.cell) = beyond_the_cut;
      } else {
        line_.push_back(at.cell);
      }
    }
    std::erase_if(line_, [&](Cell cell) {
      bool crosses = false;
      for_each_neighbour(cell,
                         [&](Cell to, unsigned) { crosses |= round_of(to) == beyond_the_cut; });
      return !crosses;
    });
    for (const Cell cell : line_) {
      round_of(cell) = region.round + 1;
      for_each_neighbour(cell, [&](Cell to, unsigned direction) {
        state_of(to).directions &= ~(1U << (direction ^ 4U));
      });
    }
  }

  // Cheap cells lie on more routes, so ranking them high leaves fewer shortcuts. Among equals, the
  // middle of a line comes before its quarters, which keeps the climb along it short.
  void rank_line(Cell* ranked) {
    ranks_.clear();
    for (std::uint32_t at = 0; at < line_.size(); ++at)
      ranks_.push_back({graph_.cost(line_[at]), -std::countr_zero(at + 1), line_[at]});
    std::sort(ranks_.begin(), ranks_.end());
    for (const auto& rank : ranks_) *ranked++ = std::get<Cell>(rank);
  }

  const Graph& graph_;
  Unsplit& unsplit_;
  Cell* cells_;
  CutFinder cuts_;
  std::vector<Region> waiting_;
  std::vector<Cell> line_;
  std::vector<std::tuple<double, int, Cell>> ranks_;
};

// In order of their first vertices, the separators are in preorder.
void number_nodes(const std::vector<std::vector<Separator>>& found,
                  const std::vector<std::vector<Region>>& generations, Dissection& made) {
  std::vector<NodeId> ids(made.cells.size());
  for (const auto& separators : found) {
    for (const Separator& separator : separators) ids[separator.first] = 1;
  }
  NodeId last = 0;
  for (NodeId& id : ids) id = last += id;
  made.tree.nodes.assign(last + 1, {0, 0, static_cast<std::uint32_t>(ids.size()), 0});
  for (const auto& separators : found) {
    for (const Separator& separator : separators) made.tree.nodes[ids[separator.first]] = separator;
  }
  made.branches.generations = {{0}};
  for (const std::vector<Region>& regions : generations) {
    std::vector<NodeId>& roots = made.branches.generations.emplace_back();
    for (const Region& region : regions) roots.push_back(ids[region.first]);
  }
}

/// Fills in the cells, the nodes and the branches.
void split_regions(const Graph& graph, Dissection& made, const Pass& pass) {
  const std::size_t count = cell_count(graph.grid);
  Unsplit unsplit{Pages<CellState>(count), {Pages<FloodedCell>(count), Pages<FloodedCell>(count)}};
  for (std::size_t at = 0; at < count; ++at) unsplit.states[at].directions = made.directions[at];
  std::uint32_t open = 0;
  box_of(graph.grid).for_each_cell([&](Cell cell) {
    if (graph.is_open(cell)) unsplit.lists[0][open++].cell = cell;
  });
  made.cells = Pages<Cell>(open);
  made.branches.most_cells = std::max(open / tuned::subtrees_of_a_hierarchy,
                                      pass.run.tuning().threads ? 0 : tuned::cells_worth_a_branch);
  Splitter whole(graph, unsplit, made.cells.data());
  whole.flood_parts({0, open, 0, 0}, 0);
  std::vector<Region> next = whole.split_branch(made.branches, open, pass.run);
  std::vector<std::vector<Separator>> found{std::move(whole.separators)};
  std::vector<std::vector<Region>> generations;
  std::mutex mutex;
  while (!next.empty()) {
    const std::vector<Region>& regions = generations.emplace_back(std::exchange(next, {}));
    search_one_each(regions.size(), pass.threads, pass.run, [&](int, std::size_t at, Run& alone) {
      Splitter splitter(graph, unsplit, made.cells.data());
      splitter.split(regions[at]);
      const std::vector<Region> left =
          splitter.split_branch(made.branches, regions[at].cells, alone);
      const std::scoped_lock lock(mutex);
      next.insert(next.end(), left.begin(), left.end());
      found.push_back(std::move(splitter.separators));
    });
    // The largest go first, so that the threads end together.
    std::ranges::sort(next, std::greater(),
                      [](const Region& region) { return std::pair(region.cells, region.first); });
  }
  number_nodes(found, generations, made);
}

void link_nodes(const GridView& grid, Dissection& made) {
  SeparatorTree& tree = made.tree;
  tree.places = Pages<TreePlace>(cell_count(grid));
  for (NodeId id = 1; id < tree.nodes.size(); ++id) {
    Separator& node = tree.nodes[id];
    node.parent = id - 1;
    while (tree.nodes[node.parent].first + tree.nodes[node.parent].cells <= node.first)
      node.parent = tree.nodes[node.parent].parent;
    for (std::uint32_t depth = node.depth; depth < node.end_depth(); ++depth)
      tree.places[index_of(grid, made.cells[node.vertex_at(depth)])] = {id,
                                                                        static_cast<Depth>(depth)};
    tree.height = std::max(tree.height, node.end_depth());
  }
  for (auto id = static_cast<NodeId>(tree.nodes.size()); id-- > 0;) {
    Separator& node = tree.nodes[id];
    node.next = std::max(node.next, id + 1);
    tree.nodes[node.parent].next = std::max(tree.nodes[node.parent].next, node.next);
  }
}

// A region's boundary is its children's and its own cells' neighbours, less its own cells.
void find_boundaries(const Graph& graph, Dissection& made, Run& run) {
  SeparatorTree& tree = made.tree;
  std::vector<std::uint64_t> marks(tree.height / 64 + 1);
  for (auto id = static_cast<NodeId>(tree.nodes.size()); id-- > 1;) {
    run.tick_now_and_then();
    Separator& node = tree.nodes[id];
    const auto mark = [&](Depth depth) {
      marks[depth / 64] |= std::uint64_t{depth < node.depth} << (depth % 64U);
    };
    for (NodeId child = id + 1; child < node.next; child = tree.nodes[child].next)
      std::ranges::for_each(tree.boundary_of(tree.nodes[child]), mark);
    for (const Cell cell : made.cells.span().subspan(node.first, node.size)) {
      for (unsigned left = made.directions[index_of(graph.grid, cell)]; left != 0;
           left &= left - 1) {
        const Cell to = graph.steps.wrapped(cell + Steps::offsets[std::countr_zero(left)]);
        mark(tree.places[index_of(graph.grid, to)].depth);
      }
    }
    node.boundary_first = static_cast<std::uint32_t>(tree.boundaries.size());
    for (std::uint32_t word = 0; word * 64 < node.depth; ++word) {
      for (std::uint64_t& bits = marks[word]; bits != 0; bits &= bits - 1)
        tree.boundaries.push_back(static_cast<Depth>(word * 64 + std::countr_zero(bits)));
    }
    node.boundary_size = static_cast<std::uint32_t>(tree.boundaries.size()) - node.boundary_first;
  }
}

}  // namespace

std::optional<Dissection> dissect(const Graph& graph, const Pass& pass) {
  Run& run = pass.run;
  run.begin_part(pass.from, pass.to);
  Dissection made;
  made.directions = directions_of(graph, run);
  split_regions(graph, made, pass);
  link_nodes(graph.grid, made);
  if (made.tree.height > std::numeric_limits<Depth>::max()) return std::nullopt;
  find_boundaries(graph, made, run);
  return made;
}

}  // namespace lowroad
