#include "io/gdal/library.hpp"

#include <dlfcn.h>
#include <glob.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

#include "base/failure.hpp"
#include "io/gdal/settings.hpp"
#include "platform/backing.hpp"

namespace lowroad::gdal {
namespace {

namespace fs = std::filesystem;

// The numbers in libgdal.so.N, from release 3.2 to well past today's.
constexpr int oldest_abi = 28;
constexpr int newest_abi = 60;

bool is_process_ours = false;

/// The folder of the program or shared library that holds this code.
fs::path home_folder() {
  std::error_code error;
  fs::path home = fs::read_symlink("/proc/self/exe", error);
  if (Dl_info info{}; dladdr(&is_process_ours, &info) != 0 &&
                      (error || fs::path(info.dli_fname).extension() == ".so")) {
    home = fs::canonical(info.dli_fname, error);
  }
  return home.parent_path();
}

/// The paths under `folder`, taken as it is written, that match `pattern`.
std::vector<fs::path> matching(const fs::path& folder, const std::string& pattern) {
  std::string literal;
  for (const char letter : folder.string())
    literal += letter == '/' ? std::string("/") : std::string{'\\', letter};
  glob_t found{};
  glob((literal + '/' + pattern).c_str(), 0, nullptr, &found);
  std::vector<fs::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

void* open_library(const fs::path& path, int flags = 0) {
  return dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL | flags);
}

class Finder {
 public:
  const Api* find(Use use) {
    const std::scoped_lock lock(mutex_);
    std::optional<const Api*>& found = found_[static_cast<std::size_t>(use)];
    if (found) return *found;
    // What GDAL, PROJ and their tables take once they are in use.
    constexpr std::uint64_t library_bytes = 64'000'000;
    if (started_.empty() && backing() != nullptr) backing()->make_room(library_bytes);
    found = search(use);
    return *found;
  }

  void look_in(const std::vector<std::string>& folders) {
    const std::scoped_lock lock(mutex_);
    sites_.assign(folders.begin(), folders.end());
  }

  std::string problem() {
    const std::scoped_lock lock(mutex_);
    return problem_;
  }

 private:
  const Api* search(Use use) {
    const char* const given = std::getenv("LOWROAD_GDAL");
    const std::string choice = given != nullptr ? given : "";
    if (!choice.empty() && choice != "wheel") {
      const Api* const api = choice == "none" ? nullptr : start(open_library(choice), choice);
      problem_ = "LOWROAD_GDAL is " + in_quotes(choice) + (problem_.empty() ? "" : ": " + problem_);
      return api;
    }
    if (const Api* const api = choice.empty() ? from_system() : nullptr) return api;
    const bool is_for_rasters = use == Use::rasters;
    const Api* const api = from_wheel(is_for_rasters ? "rasterio" : "pyogrio");
    return api != nullptr ? api : from_wheel(is_for_rasters ? "pyogrio" : "rasterio");
  }

  const Api* from_system() {
    // The first two are where conda keeps it, as seen from the program and from the package.
    std::vector<fs::path> names{home_ / "../lib/libgdal.so", home_ / "../../../libgdal.so",
                                "libgdal.so", "libgdal.dylib"};
    for (int abi = newest_abi; abi >= oldest_abi; --abi)
      names.emplace_back("libgdal.so." + std::to_string(abi));
    for (const fs::path& name : names) {
      void* const module = open_library(name);
      if (const Api* const api = module != nullptr ? start(module, name) : nullptr) return api;
    }
    return nullptr;
  }

  const Api* from_wheel(const std::string& package) {
    std::vector<fs::path> sites = matching(home_, "../lib*/python3*/*-packages");
    sites.insert(sites.end(), sites_.begin(), sites_.end());
    for (const fs::path& site : sites) {
      for (const fs::path& path : matching(site, package + ".libs/libgdal*")) {
        if (void* const module = open_library(path, RTLD_NOLOAD)) return start(module, path);
        // The libraries of a wheel do not say where the others are, so each is loaded when it can
        // be.
        std::vector<fs::path> waiting = matching(path.parent_path(), "*.so*");
        while (std::erase_if(
                   waiting, [](const fs::path& one) { return open_library(one) != nullptr; }) > 0) {
        }
        if (const Api* const api = start(open_library(path), path, site / package)) return api;
      }
    }
    return nullptr;
  }

  /// `package` holds the data of a wheel that its own module has not set up.
  const Api* start(void* module, const fs::path& name, const fs::path& package = {}) {
    if (module == nullptr) {
      problem_ = dlerror();
      return nullptr;
    }
    if (const auto known = started_.find(module); known != started_.end()) return &known->second;
    Api api;
    const char* missing = nullptr;
    const auto bind = [&]<typename Function>(Function& function, const char* symbol) {
      function = reinterpret_cast<Function>(dlsym(module, symbol));
      missing = function == nullptr ? symbol : missing;
    };
#define LOWROAD_BIND(name, signature) bind(api.name, #name);
    LOWROAD_GDAL_FUNCTIONS(LOWROAD_BIND)
#undef LOWROAD_BIND
    if (missing != nullptr) {
      problem_ = name.string() + " lacks " + missing + ", so it is not GDAL 3.2 or later";
      return nullptr;
    }
    if (!package.empty()) {
      const fs::path proj = package / "proj_data";
      api.OSRSetPROJSearchPaths(std::array<Text, 2>{proj.c_str(), nullptr}.data());
      api.CPLSetConfigOption("GDAL_DATA", (package / "gdal_data").c_str());
    }
    set_up(api, is_process_ours);
    return &started_.emplace(module, api).first->second;
  }

  std::mutex mutex_;
  fs::path home_ = home_folder();
  std::vector<fs::path> sites_;
  std::map<void*, Api> started_;
  std::array<std::optional<const Api*>, 2> found_;
  std::string problem_;
};

Finder& finder() {
  // It is never destroyed, since another thread may still be at work when the process ends.
  static Finder& only = *new Finder;
  return only;
}

}  // namespace

void give_process() { is_process_ours = true; }

bool has_process() { return is_process_ours; }

void look_in(const std::vector<std::string>& folders) { finder().look_in(folders); }

const Api* find(Use use) { return finder().find(use); }

const Api& require(std::string_view file, std::string_view need, Use use) {
  if (const Api* const api = find(use)) return *api;
  const std::string problem = finder().problem();
  throw Failure(file, std::string(need) + " needs GDAL, which was not found" +
                          (problem.empty() ? "" : " (" + problem + ")") +
                          "; install it (gdal-bin on Debian), or pip install 'lowroad[geo]'");
}

}  // namespace lowroad::gdal
