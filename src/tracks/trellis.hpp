#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <optional>
#include <span>
#include <vector>

#include "graph/walls.hpp"
#include "kernels/tracks/tracks.hpp"
#include "lowroad/lanes.hpp"

namespace lowroad {

/// Lets the kernels use aligned loads.
template <typename T>
struct CacheAligned {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), alignment));
  }
  void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, alignment); }
  bool operator==(const CacheAligned&) const = default;
};

/// A total for each lane, carried along the track a block of points at a time. It serves every
/// track that `CheapestLanes` cannot.
class Trellis {
 public:
  /// `rules` are valid, with their lanes and start set.
  Trellis(LaneRules rules, Track::Keep keep, Kernel kernel);

  /// `manholes` are valid.
  void add(std::span<const std::int32_t> manholes);
  /// `costs` has a row for each lane. Throws `Error` for a negative cost, and is then unchanged.
  void add(const GridView& costs);

  [[nodiscard]] std::optional<std::int64_t> blocked_at() const { return now_.blocked_at; }
  /// Infinite if the track is blocked or the sum has overflowed.
  [[nodiscard]] double best() const;
  /// Whether every cost so far is a whole number.
  [[nodiscard]] bool whole() const { return now_.survey.whole; }
  /// The start and the jumps. Needs a finite `best` and `Keep::route`.
  [[nodiscard]] LaneRoute route() const;

 private:
  using Doubles = std::vector<double, CacheAligned<double>>;

  /// What a failed `add` has to put back.
  struct Progress {
    std::int64_t points = 0;
    Doubles arrived = {};  // Each lane's total at the last point, before any jump there.
    std::optional<std::int64_t> blocked_at = std::nullopt;
    bool overflowed = false;
    CostSurvey survey = {};
  };

  [[nodiscard]] std::span<double> make_block(std::size_t wanted);
  void prepare(std::span<double> block, const GridView& costs, std::int32_t first,
               const Walls& walls);
  void advance(std::size_t count);
  std::int32_t advance_over_bytes(const GridView& costs, std::int32_t first);
  void begin(const double* costs);
  void stop(const double* costs_before);
  [[nodiscard]] std::size_t last_lane() const;

  LaneRules rules_;
  Track::Keep keep_;
  Kernel kernel_;
  Stripes stripes_;
  Progress now_;
  Doubles costs_;  // The last point's, then a block's.
  Doubles scratch_;
  std::vector<LaneMarks> marks_;
};

}  // namespace lowroad
