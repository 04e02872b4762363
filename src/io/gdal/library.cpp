#include "io/gdal/library.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <mutex>
#include <optional>

#include "base/failure.hpp"
#include "io/gdal/settings.hpp"
#include "platform/files/libraries.hpp"
#include "platform/files/paths.hpp"
#include "platform/files/process.hpp"
#include "platform/limits.hpp"

namespace lowroad::gdal {
namespace {

bool is_process_ours = false;

// As GDAL numbers 3.4, which brought the switch that keeps PROJ off the network.
constexpr long least_release = 3'04'00'00;
constexpr const char* how_to_install =
    "install it (gdal-bin on Debian), or pip install 'lowroad[geo]'";

/// What follows "needs GDAL" in a message.
std::string problem_with(const OpenedLibrary& library) {
  const std::string start = ", which is installed but cannot be loaded";
  if (library.fault != OpenedLibrary::Fault::no_room)
    return start + " (" + library.cause + "); repair it, or pip install 'lowroad[geo]'";
  return start + " in the " + std::to_string(memory_limit() / 1'000'000) +
         " MB that this process may use; raise ulimit -v or -d, since its libraries take some "
         "hundreds of MB of address space";
}

class Finder {
 public:
  const Api* find(Use use) {
    const std::scoped_lock lock(mutex_);
    std::optional<const Api*>& found = found_[static_cast<std::size_t>(use)];
    if (found) return *found;
    found = search(use);
    return *found;
  }

  bool has_loaded() {
    const std::scoped_lock lock(mutex_);
    return !started_.empty();
  }

  void look_in(const std::vector<std::string>& folders) {
    const std::scoped_lock lock(mutex_);
    sites_.assign(folders.begin(), folders.end());
  }

  std::string problem() {
    const std::scoped_lock lock(mutex_);
    if (!problem_.empty()) return problem_;
    return ", which was not found" + choice_ + "; " + how_to_install;
  }

 private:
  const Api* search(Use use) {
    const std::string choice = variable("LOWROAD_GDAL");
    if (!choice.empty()) choice_ = " (LOWROAD_GDAL is " + in_quotes(choice) + ")";
    if (choice == "none") return nullptr;
    if (!choice.empty() && choice != "wheel") return start(open_library(choice), choice);
    if (const Api* const api = choice.empty() ? from_system() : nullptr) return api;
    const bool is_for_rasters = use == Use::rasters;
    const Api* const api = from_wheel(is_for_rasters ? "rasterio" : "pyogrio");
    return api != nullptr ? api : from_wheel(is_for_rasters ? "pyogrio" : "rasterio");
  }

  const Api* from_system() {
    std::vector<std::string> names = usual_names_of_gdal();
    // A host may have loaded one already, and two in a process can clash.
    if (!is_process_ours) std::stable_partition(names.begin(), names.end(), library_in_use);
    for (const std::string& name : names) {
      if (const Api* const api = start(open_library(name), name)) return api;
    }
    return nullptr;
  }

  const Api* from_wheel(const std::string& package) {
    std::vector<std::string> sites = python_sites();
    sites.insert(sites.end(), sites_.begin(), sites_.end());
    for (const std::string& site : sites) {
      std::vector<std::string> waiting = libraries_of_wheel(site, package);
      const auto own = std::ranges::find_if(waiting, [](const std::string& one) {
        const std::string name = file_name_of(one);
        return name.starts_with("libgdal") || name.starts_with("gdal");
      });
      if (own == waiting.end()) continue;
      const std::string path = *own;
      if (void* const module = library_in_use(path)) return start({module}, path);
      // A wheel's libraries do not say where the others are, so each is loaded when it can be.
      const auto opens = [](const std::string& one) { return open_library(one).module != nullptr; };
      while (std::erase_if(waiting, opens) > 0) {
      }
      if (const Api* const api = start(open_library(path), path, joined(site, package))) return api;
    }
    return nullptr;
  }

  /// `package` holds the data of a wheel that its own module has not set up.
  const Api* start(const OpenedLibrary& library, const std::string& name,
                   const std::string& package = {}) {
    if (library.fault == OpenedLibrary::Fault::absent) return nullptr;
    void* const module = library.module;
    if (module == nullptr) return pass_over(problem_with(library));
    if (const auto known = started_.find(module); known != started_.end()) return &known->second;
    const auto version = reinterpret_cast<Text (*)(Text)>(symbol_in(module, "GDALVersionInfo"));
    if (version != nullptr && std::strtol(version("VERSION_NUM"), nullptr, 10) < least_release) {
      return pass_over(" 3.4 or later, but " + name + " is " + version("RELEASE_NAME") +
                       "; upgrade it, or pip install 'lowroad[geo]'");
    }
    Api api;
    const char* missing = nullptr;
    const auto bind = [&]<typename Function>(Function& function, const char* symbol) {
      function = reinterpret_cast<Function>(symbol_in(module, symbol));
      missing = function == nullptr ? symbol : missing;
    };
#define LOWROAD_BIND(name, signature) bind(api.name, #name);
    LOWROAD_GDAL_FUNCTIONS(LOWROAD_BIND)
#undef LOWROAD_BIND
    if (missing != nullptr)
      return pass_over(", but " + name + " lacks " + missing + choice_ + "; " + how_to_install);
    if (!package.empty()) {
      const std::string proj = joined(package, "proj_data");
      api.OSRSetPROJSearchPaths(std::array<Text, 2>{proj.c_str(), nullptr}.data());
      api.CPLSetConfigOption("GDAL_DATA", joined(package, "gdal_data").c_str());
    }
    set_up(api, is_process_ours);
    return &started_.emplace(module, api).first->second;
  }

  /// The first that fails is the one that would have been used.
  const Api* pass_over(const std::string& problem) {
    if (problem_.empty()) problem_ = problem;
    return nullptr;
  }

  std::mutex mutex_;
  std::vector<std::string> sites_;
  std::map<void*, Api> started_;
  std::array<std::optional<const Api*>, 2> found_;
  std::string choice_, problem_;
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

bool is_loaded() { return finder().has_loaded(); }

const Api* find(Use use) { return finder().find(use); }

const Api& require(std::string_view file, std::string_view need, Use use) {
  if (const Api* const api = find(use)) return *api;
  throw Failure(file, std::string(need) + " needs GDAL" + finder().problem());
}

}  // namespace lowroad::gdal
