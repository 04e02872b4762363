#include <cstdint>
#include <optional>

#include "binding.hpp"
#include "unlocked.hpp"

namespace lowroad::python {
namespace {

void make_track(Track* place, std::optional<std::int32_t> lanes, std::optional<std::int32_t> start,
                double switch_cost, bool adjacent, const NumberPairs& walls, bool route) {
  new (place) Track({lanes, start, switch_cost, adjacent, ranges_of(walls)},
                    route ? Track::Keep::route : Track::Keep::total);
}

template <typename Piece>
void add_released(Track& track, const Piece& piece) {
  const Unlocked unlocked;
  track.add(piece);
}

/// The total, the first lane, and a row of (point, from, to) for each jump.
nb::tuple route_of(const Track& track) {
  const LaneRoute route = track.route();
  std::vector<std::int64_t> rows;
  for (const Jump jump : route.jumps) rows.insert(rows.end(), {jump.point, jump.from, jump.to});

  return nb::make_tuple(route.total, route.start, array_of(std::move(rows), 3));
}

}  // namespace

void bind_track(nb::module_& module) {
  module.attr("any_lane") = LaneRules::any_lane;
  nb::class_<Track>(module, "Track")
      .def("__init__", make_track, nb::arg().none(), nb::arg().none(), nb::arg(), nb::arg(),
           nb::arg(), nb::arg())
      .def("add_manholes",
           [](Track& track, nb::handle piece) {
             add_released(track, Buffer(piece).as<std::int32_t>());
           })
      .def("add_costs",
           [](Track& track, nb::handle piece) { add_released(track, Buffer(piece).grid()); })
      .def("copy", [](const Track& track) { return track; })
      .def("points", &Track::points)
      .def("blocked_at", &Track::blocked_at)
      .def("total", &Track::total)
      .def("route", route_of);
}

}  // namespace lowroad::python
