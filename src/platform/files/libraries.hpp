#pragma once

// Shared libraries that are opened at run time, and where each system keeps them.

#include <cstdint>
#include <string>
#include <vector>

namespace lowroad {

struct OpenedLibrary {
  enum class Fault : std::uint8_t { none, absent, no_room, other };

  /// Null if there is a fault.
  void* module = nullptr;
  Fault fault = Fault::none;
  /// In the system's words.
  std::string cause = {};
};

/// It is never closed.
OpenedLibrary open_library(const std::string& path);
/// Null unless the process has it open already.
void* library_in_use(const std::string& path);
void* symbol_in(void* library, const char* name);

/// What to try to open for GDAL, as conda, the system or a GIS installs it.
std::vector<std::string> usual_names_of_gdal();
/// The folders of packages in the Python environment that holds the program, if one does.
std::vector<std::string> python_sites();
/// The libraries that a package's wheel brought.
std::vector<std::string> libraries_of_wheel(const std::string& site, const std::string& package);

}  // namespace lowroad
