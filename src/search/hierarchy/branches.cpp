#include "search/hierarchy/branches.hpp"

#include <cmath>

#include "search/common/one_each.hpp"

namespace lowroad {

std::vector<NodeId> Branches::nodes_of(const SeparatorTree& tree, NodeId root) const {
  std::vector<NodeId> ids{root};
  for (NodeId id = root + 1; id < tree.nodes[root].next;) {
    if (is_root(tree, id)) {
      id = tree.nodes[id].next;
    } else {
      ids.push_back(id++);
    }
  }
  return ids;
}

void Branches::for_each(Order order, const Pass& pass,
                        const std::function<void(NodeId, int, Run&)>& work) const {
  const std::size_t count = generations.size();
  const auto share_after = [&](std::size_t done) {
    return std::lerp(pass.from, pass.to, static_cast<double>(done) / static_cast<double>(count));
  };
  for (std::size_t done = 0; done < count; ++done) {
    const std::vector<NodeId>& roots =
        generations[order == Order::downward ? done : count - 1 - done];
    pass.run.begin_part(share_after(done), share_after(done + 1));
    if (roots.size() == 1) {
      work(roots[0], pass.threads, pass.run);
    } else {
      search_one_each(roots.size(), pass.threads, pass.run,
                      [&](int, std::size_t at, Run& alone) { work(roots[at], 1, alone); });
    }
  }
}

}  // namespace lowroad
