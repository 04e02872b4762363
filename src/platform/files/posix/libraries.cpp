#include "platform/files/libraries.hpp"

#include <dlfcn.h>

#include <cerrno>
#include <cstring>

#include "base/strings.hpp"
#include "platform/files/paths.hpp"
#include "platform/limits.hpp"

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

// The loader sets no errno, so only its words tell.
OpenedLibrary::Fault fault_in(const std::string& path, const std::string& cause) {
  using Fault = OpenedLibrary::Fault;
  const bool is_absent = folder_of(path).empty() ? mentions(cause, path + ": ") &&
                                                       cause.ends_with(std::strerror(ENOENT))
                                                 : !is_there(path);
  if (is_absent) return Fault::absent;
  const bool wants_memory =
      mentions(cause, " map ") || mentions(cause, "allocate") || mentions(cause, "memory");
  return wants_memory && has_address_limit() ? Fault::no_room : Fault::other;
}

}  // namespace

OpenedLibrary open_library(const std::string& path) {
  if (void* const module = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL)) return {module};
  const std::string cause = dlerror();
  return {nullptr, fault_in(path, cause), cause};
}

void* library_in_use(const std::string& path) {
  return dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL | RTLD_NOLOAD);
}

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
  // From well past today's release back to 3.0, so that one which is too old can be named.
  for (int abi = 60; abi >= 26; --abi) names.push_back("libgdal.so." + std::to_string(abi));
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
