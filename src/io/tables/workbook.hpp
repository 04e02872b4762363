#pragma once

// A sheet of a workbook serves wherever a table of text does.

#include <string>

#include "platform/files/input.hpp"

namespace lowroad {

/// Whether `path` is an .xlsx, .xlsm, .xls or .ods file, or `FILE:SHEET` for one.
bool is_workbook(const std::string& path);

/// Any file as it is, but a workbook's sheet as CSV.
Input open_table(const std::string& path);

}  // namespace lowroad
