#include "platform/files/libraries.hpp"

// A browser has none. Its other calls on files are those of POSIX, which Emscripten serves from
// memory.

namespace lowroad {

OpenedLibrary open_library(const std::string& /*path*/) {
  return {nullptr, OpenedLibrary::Fault::absent, "a browser cannot load it"};
}

void* library_in_use(const std::string& /*path*/) { return nullptr; }

void* symbol_in(void* /*library*/, const char* /*name*/) { return nullptr; }

std::vector<std::string> usual_names_of_gdal() { return {}; }

std::vector<std::string> python_sites() { return {}; }

std::vector<std::string> libraries_of_wheel(const std::string& /*site*/,
                                            const std::string& /*package*/) {
  return {};
}

}  // namespace lowroad
