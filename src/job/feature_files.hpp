#pragma once

// Files of places and of paint, whatever their format.

#include "job/map.hpp"

namespace lowroad::job {

/// The file and the layer of `FILE:LAYER`. The layer is empty if the whole is a file's name.
std::pair<std::string, std::string> split_layer(const std::string& path);

struct NamedIds {
  std::string name;
  /// It lines up with the map.
  Costs ids;
  std::vector<std::string> companions;
};

/// A vector file or a table, labelled with `attribute`, or else a grid.
std::variant<FeatureFile, NamedIds> read_features(const std::string& path,
                                                  const std::string& attribute, const Map& map,
                                                  const Request& request);

/// Says that `file` lacks `attribute`, and what it has.
Failure missing_attribute(const FeatureFile& file, const std::string& attribute);

}  // namespace lowroad::job
