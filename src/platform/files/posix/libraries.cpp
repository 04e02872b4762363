#include "platform/files/libraries.hpp"

#include <dlfcn.h>

#include "platform/files/paths.hpp"

namespace lowroad {
namespace {

/// The folder of the program or shared library that holds this code.
std::string home_folder() {
  static const int here = 0;
  const std::string program = "/proc/self/exe";
  Dl_info info{};
  const bool is_named =
      dladdr(&here, &info) != 0 && (!is_there(program) || ending_of(info.dli_fname) == ".so");
  return folder_of(true_path(is_named ? info.dli_fname : program));
}

}  // namespace

void* open_library(const std::string& path) { return dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL); }

void* library_in_use(const std::string& path) {
  return dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD);
}

std::string library_fault() { return dlerror(); }

void* symbol_in(void* library, const char* name) { return dlsym(library, name); }

std::vector<std::string> usual_names_of_gdal() {
  // The first two are where conda keeps it, as seen from the program and from the package.
  const std::string home = home_folder();
#ifdef __APPLE__
  return {home + "/../lib/libgdal.dylib", home + "/../../../libgdal.dylib",
          "/opt/homebrew/lib/libgdal.dylib", "/usr/local/lib/libgdal.dylib"};
#else
  std::vector<std::string> names{home + "/../lib/libgdal.so", home + "/../../../libgdal.so",
                                 "libgdal.so"};
  // From well past today's release back to 3.2.
  for (int abi = 60; abi >= 28; --abi) names.push_back("libgdal.so." + std::to_string(abi));
  return names;
#endif
}

std::vector<std::string> python_sites() {
  return matching(home_folder(), "/../lib*/python3*/*-packages");
}

std::vector<std::string> libraries_of_wheel(const std::string& site, const std::string& package) {
#ifdef __APPLE__
  return matching(site, '/' + package + "/.dylibs/*.dylib");
#else
  return matching(site, '/' + package + ".libs/*.so*");
#endif
}

}  // namespace lowroad
