#include "io/geo/gdal_loader.hpp"

#include <dlfcn.h>

#include <filesystem>
#include <string>

#include "base/failure.hpp"

namespace lowroad {
namespace {

namespace fs = std::filesystem;

bool owns_process = false;

struct Plugin {
  const LowroadGdal* functions = nullptr;
  std::string problem = {};
};

/// The folder of the program or shared library that holds this code.
fs::path home_folder() {
  std::error_code error;
  fs::path home = fs::read_symlink("/proc/self/exe", error);
  if (Dl_info info{}; dladdr(&owns_process, &info) != 0 &&
                      (error || fs::path(info.dli_fname).extension() == ".so")) {
    home = fs::canonical(info.dli_fname, error);
  }
  return home.parent_path();
}

// It lies beside the program in a build, and at a fixed way from it in an install, which may move.
Plugin load() {
  const fs::path home = home_folder();
  for (const char* const folder : {".", "../lib/lowroad"}) {
    const fs::path path = home / folder / "lowroad-gdal.so";
    if (std::error_code ignored; home.empty() || !fs::exists(path, ignored)) continue;
    void* const module = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
    void* const entry = module != nullptr ? dlsym(module, "lowroad_gdal_4") : nullptr;
    if (entry == nullptr) return {nullptr, std::string("would not load: ") + dlerror()};
    return {reinterpret_cast<decltype(&lowroad_gdal_4)>(entry)(owns_process)};
  }
  return {nullptr,
          "this build lacks; install GDAL (libgdal-dev on Debian), then build lowroad from source"};
}

const Plugin& plugin() {
  static const Plugin loaded = load();
  return loaded;
}

}  // namespace

void give_process_to_gdal() { owns_process = true; }

const LowroadGdal* find_gdal() { return plugin().functions; }

const LowroadGdal& require_gdal(std::string_view file, std::string_view need) {
  if (const LowroadGdal* const functions = find_gdal()) return *functions;
  throw Failure(file, std::string(need) + " needs the GDAL plug-in, which " + plugin().problem);
}

}  // namespace lowroad
