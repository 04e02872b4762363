#include "io/gdal/library.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <optional>

#include "base/failure.hpp"
#include "io/gdal/settings.hpp"
#include "platform/backing.hpp"
#include "platform/files/libraries.hpp"
#include "platform/files/paths.hpp"
#include "platform/files/process.hpp"

namespace lowroad::gdal {
namespace {

bool is_process_ours = false;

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
    const std::string choice = variable("LOWROAD_GDAL");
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
    for (const std::string& name : usual_names_of_gdal()) {
      void* const module = open_library(name);
      if (const Api* const api = module != nullptr ? start(module, name) : nullptr) return api;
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
      if (void* const module = library_in_use(path)) return start(module, path);
      // A wheel's libraries do not say where the others are, so each is loaded when it can be.
      const auto opens = [](const std::string& one) { return open_library(one) != nullptr; };
      while (std::erase_if(waiting, opens) > 0) {
      }
      if (const Api* const api = start(open_library(path), path, joined(site, package))) return api;
    }
    return nullptr;
  }

  /// `package` holds the data of a wheel that its own module has not set up.
  const Api* start(void* module, const std::string& name, const std::string& package = {}) {
    if (module == nullptr) {
      problem_ = library_fault();
      return nullptr;
    }
    if (const auto known = started_.find(module); known != started_.end()) return &known->second;
    Api api;
    const char* missing = nullptr;
    const auto bind = [&]<typename Function>(Function& function, const char* symbol) {
      function = reinterpret_cast<Function>(symbol_in(module, symbol));
      missing = function == nullptr ? symbol : missing;
    };
#define LOWROAD_BIND(name, signature) bind(api.name, #name);
    LOWROAD_GDAL_FUNCTIONS(LOWROAD_BIND)
#undef LOWROAD_BIND
    if (missing != nullptr) {
      problem_ = name + " lacks " + missing + ", so it is not GDAL 3.2 or later";
      return nullptr;
    }
    if (!package.empty()) {
      const std::string proj = joined(package, "proj_data");
      api.OSRSetPROJSearchPaths(std::array<Text, 2>{proj.c_str(), nullptr}.data());
      api.CPLSetConfigOption("GDAL_DATA", joined(package, "gdal_data").c_str());
    }
    set_up(api, is_process_ours);
    return &started_.emplace(module, api).first->second;
  }

  std::mutex mutex_;
  std::vector<std::string> sites_;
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
