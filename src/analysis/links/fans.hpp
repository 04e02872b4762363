#pragma once

// A fan is the links that share an end, its hub. One search from the hub settles them all, and
// stops as soon as it has.

#include <functional>

#include "analysis/links/network.hpp"
#include "search/common/run.hpp"
#include "search/search.hpp"

namespace lowroad {

struct Spoke {
  Link* link;
  const Place* hub;
  const Place* tip;
  /// Whether the search runs against the link's direction.
  bool is_backward;
};

Spoke spoke_of(Link& link, bool is_backward, const Network& network);

using Fan = std::span<const Spoke>;

/// Calls `work(thread, fan, run)` for each fan of `links`, which all have a `to`, on `threads`.
void for_each_fan(const Network& network, std::vector<Link*> links, Hub hub, int threads, Run& run,
                  const std::function<void(int, Fan, Run&)>& work);

/// How many searches may run at once.
int threads_for_fans(const Graph& graph, std::size_t links, const Run& run);

struct FanWork {
  Hub hub = Hub::from;
  bool routes = false;
  /// If set, only the first of each fan's cheapest links is settled, and the rest are left
  /// infinite.
  bool only_cheapest = false;
  /// If there are any, they take the place of the network's limit for each `Link::from`.
  std::span<const double> limits = {};
  /// As in a `Task`.
  const std::function<double(const Box&)>* still_to_pay = nullptr;
};

/// Fills in the totals and routes of one fan. `search` is reusable, and on `graph`.
void settle_fan(const Graph& graph, double limit, Fan fan, FanWork work, Search& search, Run& run);

/// Fills in the links' totals and routes.
void settle(const Network& network, std::vector<Link*> links, FanWork work, Run& run);

}  // namespace lowroad
