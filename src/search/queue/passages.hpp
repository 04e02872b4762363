#pragma once

// The queue method between walls, where nearly every cell has only two ways out.
//
// Only the junctions go through a queue. A passage is walked to its end with no branch on its
// bends, and its costs are added in the order of the route, so any price and any real costs round
// as they do elsewhere. A route needs no totals: each junction keeps the ways that it was best
// reached by.

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "search/common/quad_heap.hpp"
#include "search/common/task.hpp"
#include "search/queue/marks.hpp"

namespace lowroad {

class Passages {
 public:
  /// Whether the task has four moves on plain ground, and every step raises a total.
  static bool suit(const Graph& graph, const Task& task);
  /// The share of the open cells with more than two ways out, from a sample.
  static double junction_share(const Graph& graph);

  explicit Passages(const Graph& graph);

  /// Leaves the goals' totals in `task.goals`, and any others in `field` if that is not null. It
  /// must hold infinity or totals that some route has. Returns the steps walked.
  std::size_t search(Task& task, double* field, Run& run);
  /// The route that `trace_back` would give.
  [[nodiscard]] std::vector<Cell> route_to(Source goal, Run& run) const;

 private:
  using Place = Marks::Place;

  // A step, by its bit among a mark's ways.
  struct Way {
    std::ptrdiff_t bytes = 0, cells = 0;
    double weight = 0;
    Cell offset;
  };

  struct Visitor {
    double total;
    Place place;
    unsigned came_from;  // The way back; none for a start.
    bool is_passing;     // In the middle of a long passage.

    bool operator<(const Visitor& other) const {
      return total < other.total || (total == other.total && place < other.place);
    }
  };

  // A total on its way to the field.
  struct Note {
    double* cell;
    double total;
  };

  template <typename OnSteps>
  void follow(Place& place, unsigned& way, OnSteps&& on_steps) const;
  template <bool IsEven, bool IsField>
  std::size_t spread(Task& task, double* field, Run& run);
  template <bool IsEven, bool IsField>
  std::size_t walk(Visitor from, Cell cell, unsigned way, double limit, double* field);
  void write_notes(double limit);
  void change(Place place, unsigned mark);

  const Graph& graph_;
  Marks marks_;
  // By a mark without the way back: the step on, or 0 where a passage ends.
  std::array<Place, 64> onward_{};
  std::array<Way, 9> ways_;
  QuadHeap<Visitor> waiting_;
  std::vector<std::pair<Place, std::uint8_t>> to_undo_;
  std::vector<Note> notes_;
  Note* notes_end_ = nullptr;
};

}  // namespace lowroad
