#pragma once

// From a question's answer to the formats that users ask for.

#include "io/write/route_writers.hpp"
#include "job/question.hpp"
#include "job/results/formats.hpp"
#include "job/results/grid_output.hpp"
#include "job/results/vector_output.hpp"
#include "render/scene.hpp"

namespace lowroad::job {

/// Where `--image` goes; null if `path` is empty. Throws at once if it cannot be written.
Output* open_picture(Outputs& outputs, const std::string& path, const Caller& caller);
/// Throws if a picture would be labelled with an id that it cannot show.
void require_labels_fit(const Question& question, const std::string& picture);
void write_picture(Output& output, const Scene& scene);

/// Where a route or links go. Make it before any long work: it throws if they cannot be written.
class LineOutput {
 public:
  enum class Of : bool { route, links };
  LineOutput(Outputs& outputs, const std::string& path, std::string format, const Caller& caller,
             Of what);

  /// Before the search: throws if the format cannot hold this question's answer.
  void prepare_for(const Question& question);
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
  enum class Of : std::uint8_t { values, zones, catchments };
  AreaOutput(Outputs& outputs, const std::string& path, const std::string& format, Request& request,
             Of what = Of::values);

  void prepare_for(const Question& question);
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

  Of what_;
  std::optional<GridOutput> grid_;
  std::optional<VectorOutput> vectors_;
};

}  // namespace lowroad::job
