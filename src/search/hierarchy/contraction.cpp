#include "search/hierarchy/contraction.hpp"

#include <algorithm>
#include <bit>
#include <deque>

#include "platform/threads.hpp"
#include "search/hierarchy/front.hpp"
#include "search/hierarchy/weights.hpp"

namespace lowroad {
namespace {

struct Front {
  FrontMatrix weights, tags;
};

/// What a branch leaves among its boundary, row after row of the lower triangle.
struct Remainder {
  LargeVector<double> weights, tags;
};

class Contractor {
 public:
  /// It uses up the `remainders` of the branches below its own.
  Contractor(const Graph& graph, const Dissection& dissection, DenseArcs& arcs,
             std::map<NodeId, Remainder>& remainders, int threads, Run& run)
      : graph_(graph),
        dissection_(dissection),
        tree_(dissection.tree),
        arcs_(arcs),
        remainders_(remainders),
        threads_(threads),
        run_(run),
        kernel_(min_plus_for(run.kernel())),
        position_of_(tree_.height) {}

  Remainder contract_branch(NodeId root) {
    const Front& front = contract_node(root, 0);
    const std::size_t size = tree_.nodes[root].boundary_size;
    Remainder left;
    left.weights.reserve(size * size / 2);
    left.tags.reserve(size * size / 2);
    for (std::size_t row = 0; row < size; ++row) {
      left.weights.insert(left.weights.end(), front.weights.row(row), front.weights.row(row) + row);
      left.tags.insert(left.tags.end(), front.tags.row(row), front.tags.row(row) + row);
    }
    return left;
  }

 private:
  const Front& contract_node(NodeId id, std::size_t level) {
    const Separator& node = tree_.nodes[id];
    Front& front = level < fronts_.size() ? fronts_[level] : fronts_.emplace_back();
    start_with_steps(node, front);
    for (NodeId child = id + 1; child < node.next; child = tree_.nodes[child].next) {
      if (dissection_.branches.is_root(tree_, child)) {
        const Remainder left = std::move(remainders_.at(child));
        merge(child, front, [&](std::size_t row) {
          const std::size_t first = (row * row - row) / 2;
          return std::pair(left.weights.data() + first, left.tags.data() + first);
        });
      } else {
        const Front& left = contract_node(child, level + 1);
        merge(child, front, [&](std::size_t row) {
          return std::pair(left.weights.row(row), left.tags.row(row));
        });
      }
    }
    eliminate_own(node, front);
    keep_rows(id, front);
    return front;
  }

  void start_with_steps(const Separator& node, Front& front) {
    front.weights.resize(node.front_size());
    front.tags.resize(node.front_size());
    tree_.for_each_in_front(node, [&](std::uint32_t position, Depth depth) {
      position_of_[depth] = position;
      std::fill_n(front.weights.row(position), padded(position), infinity);
    });
    for (std::uint32_t own = 0; own < node.size; ++own) {
      const Cell cell = dissection_.cells[node.first + own];
      double* const weights = front.weights.row(node.boundary_size + own);
      double* const tags = front.tags.row(node.boundary_size + own);
      unsigned left = dissection_.directions[index_of(graph_.grid, cell)];
      for (; left != 0; left &= left - 1) {
        const int direction = std::countr_zero(left);
        const Cell to = graph_.steps.wrapped(cell + Steps::offsets[direction]);
        const Depth depth = tree_.places[index_of(graph_.grid, to)].depth;
        if (depth > node.depth + own) continue;
        // Round a narrow grid that wraps, two steps may join the same cells.
        const double weight = weight_of_step(graph_, cell, direction);
        if (weight >= weights[position_of_[depth]]) continue;
        weights[position_of_[depth]] = weight;
        tags[position_of_[depth]] = direction;
      }
    }
  }

  // `rows(at)` gives the weights and tags of a row of the child's remainder.
  template <typename Rows>
  void merge(NodeId child, Front& front, const Rows& rows) {
    find_in_parent(tree_, tree_.nodes[child], positions_);
    for (std::size_t row = 1; row < positions_.size(); ++row) {
      const auto [from_weights, from_tags] = rows(row);
      double* const weights = front.weights.row(positions_[row]);
      double* const tags = front.tags.row(positions_[row]);
      for (std::size_t col = 0; col < row; ++col) {
        const std::uint32_t to = positions_[col];
        if (from_weights[col] < weights[to]) {
          weights[to] = from_weights[col];
          tags[to] = from_tags[col];
        }
      }
    }
  }

  void eliminate_own(const Separator& node, Front& front) {
    const TaggedMatrix matrix{front.weights.row(0), front.tags.row(0), front.weights.stride()};
    const double first_tag = double{DenseArcs::first_middle} + node.first - node.boundary_size;
    for (std::size_t end = node.front_size(); end > node.boundary_size;) {
      const IndexRange pivots{end - std::min(most_pivots, end - node.boundary_size), end};
      const bool is_large = end >= tuned::front_worth_threads_in_a_hierarchy;
      if (is_large) run_.tick(0);
      if (is_large && threads_ > 1) {
        kernel_.eliminate(matrix, pivots, pivots, first_tag);
        constexpr std::size_t band = 32;
        share_items(pivots.first / band + 1, threads_, [&](int, std::size_t at) {
          const std::size_t last = pivots.first - at * band;
          kernel_.eliminate(matrix, {last - std::min(last, band), last}, pivots, first_tag);
        });
      } else {
        kernel_.eliminate(matrix, {1, end}, pivots, first_tag);
      }
      end = pivots.first;
    }
  }

  void keep_rows(NodeId id, const Front& front) {
    const Separator& node = tree_.nodes[id];
    std::size_t entry = arcs_.row(id, 0);
    for (std::size_t row = node.boundary_size; row < node.front_size(); entry += row++) {
      std::copy_n(front.weights.row(row), row, arcs_.weights.data() + entry);
      std::transform(front.tags.row(row), front.tags.row(row) + row, arcs_.tags.data() + entry,
                     [](double tag) { return static_cast<std::int32_t>(tag); });
    }
  }

  const Graph& graph_;
  const Dissection& dissection_;
  const SeparatorTree& tree_;
  DenseArcs& arcs_;
  std::map<NodeId, Remainder>& remainders_;
  int threads_;
  Run& run_;
  const MinPlus& kernel_;
  std::deque<Front> fronts_;                // One for each level of the recursion.
  std::vector<std::uint32_t> position_of_;  // In the latest front, by depth.
  std::vector<std::uint32_t> positions_;
};

}  // namespace

void contract(const Graph& graph, const Dissection& dissection, DenseArcs& arcs, const Pass& pass) {
  auto remainders = dissection.branches.one_each<Remainder>();
  dissection.branches.for_each(
      Branches::Order::upward, pass, [&](NodeId root, int threads, Run& run) {
        remainders.at(root) =
            Contractor(graph, dissection, arcs, remainders, threads, run).contract_branch(root);
      });
}

}  // namespace lowroad
