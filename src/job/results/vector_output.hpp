#pragma once

#include "job/map.hpp"
#include "platform/files/output.hpp"

namespace lowroad::job {

/// Throws if `format` needs a coordinate system that the map lacks, or notes what it does without.
void weigh_vector_format(const std::string& format, const Map& map, const Caller& caller);

/// Where lines or polygons go, in a format that GDAL writes.
class VectorOutput {
 public:
  /// Throws at once if the file cannot be written.
  VectorOutput(Outputs& outputs, const std::string& path, std::string format, const Caller& caller);

  /// As `weigh_vector_format`. The map must outlive this.
  void place_like(const Map& map);
  /// `layer` is in the map's coordinates.
  void write(Layer layer);

  [[nodiscard]] const std::string& name() const { return output_.name(); }

 private:
  [[nodiscard]] std::string beside(const std::string& ending) const;

  Outputs& outputs_;
  Output& output_;
  std::string format_;
  const Caller& caller_;
  const Map* map_ = nullptr;
};

}  // namespace lowroad::job
