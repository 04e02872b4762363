#pragma once

// A result goes into a copy of the GeoPackage that is there, and the copy then takes its place. So
// its other layers and rasters stay, and it changes whole or not at all.

#include <string>

#include "io/common/features.hpp"
#include "platform/files/output.hpp"

namespace lowroad::job {

/// Throws if the file that is there cannot take lowroad's layer of this name without a loss.
void require_place_in_geopackage(const Output& output, const std::string& layer);

void write_to_geopackage(Outputs& outputs, Output& output, const Layer& layer);

}  // namespace lowroad::job
