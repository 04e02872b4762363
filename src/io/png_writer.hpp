#pragma once

#include "io/output.hpp"
#include "render/image.hpp"

namespace lowroad {

void write_png(Output& output, const Image& image);

}  // namespace lowroad
