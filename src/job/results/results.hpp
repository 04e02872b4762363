#pragma once

// From a question's answer to the formats that users ask for.

#include "io/write/route_writers.hpp"
#include "job/question.hpp"
#include "job/results/formats.hpp"
#include "job/results/grid_output.hpp"
#include "job/results/vector_output.hpp"
#include "render/scene.hpp"

namespace lowroad::job {

void write_picture(Output& output, const Scene& scene);

/// Where a route or links go. Make it before any long work: it throws if they cannot be written.
class LineOutput {
 public:
  enum class Of : bool { route, links };
  LineOutput(Outputs& outputs, const std::string& path, std::string format, const Caller& caller,
             Of what);

  /// Throws, or gives a note, if lines on this map cannot be written well.
  void place_like(const Map& map);
  void write(const Question& question, const Route& route, RouteStyle style);
  void write(const Question& question, const Links& found);

 private:
  std::string format_;
  const Caller& caller_;
  Output* output_ = nullptr;
  std::optional<VectorOutput> vectors_;
};

/// The same for what covers the grid. Only zones and catchments can be polygons.
class AreaOutput {
 public:
  AreaOutput(Outputs& outputs, const std::string& path, const std::string& format,
             Request& request);

  void place_like(const Map& map);
  /// For values of so many bytes, unless totals are narrowed.
  [[nodiscard]] DiskNeed least_disk(const Question& question, std::size_t bytes_a_cell) const;
  void write_field(const Question& question, const Field& field, bool is_toward);
  void write_zones(const Question& question, const Field& field, std::span<const double> bounds,
                   bool is_toward);
  void write_catchments(const Question& question, const Field& field);
  void write_directions(const Field& field);
  void write_corridor(const Question& question, const Field& excess);
  void write_mosaic(const Question& question, const Links& found);

 private:
  void write_totals(const Question& question, const Field& totals,
                    const std::function<Scene()>& scene);

  std::optional<GridOutput> grid_;
  std::optional<VectorOutput> vectors_;
};

}  // namespace lowroad::job
