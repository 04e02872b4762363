#include "platform/files/libraries.hpp"

#include <system_error>

#include "platform/files/paths.hpp"
#include "platform/files/process.hpp"
#include "platform/files/windows/calls.hpp"

namespace lowroad {
namespace {

/// The folder of the program or shared library that holds this code.
std::string home_folder() {
  HMODULE home = nullptr;
  GetModuleHandleExW(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
      reinterpret_cast<const wchar_t*>(&home_folder), &home);
  std::wstring path(longest_path, L'\0');
  path.resize(GetModuleFileNameW(home, path.data(), longest_path));
  return folder_of(to_utf8(path));
}

/// A bare name is sought on PATH alone. Windows would also try the user's folder of data.
std::wstring place_of(const std::string& library) {
  if (!folder_of(library).empty()) return as_windows_reads(library);
  std::wstring path(longest_path, L'\0');
  path.resize(SearchPathW(to_utf16(variable("PATH")).c_str(), to_utf16(library).c_str(), nullptr,
                          longest_path, path.data(), nullptr));
  return path;
}

}  // namespace

OpenedLibrary open_library(const std::string& path) {
  using Fault = OpenedLibrary::Fault;
  const std::wstring place = place_of(path);
  if (place.empty() || !is_there(to_utf8(place)))
    return {nullptr, Fault::absent, "there is no such file"};
  if (void* const module = LoadLibraryExW(place.c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH))
    return {module};
  const auto code = static_cast<int>(GetLastError());
  return {nullptr, Fault::other, std::system_category().message(code)};
}

void* library_in_use(const std::string& path) { return GetModuleHandleW(place_of(path).c_str()); }

void* symbol_in(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

std::vector<std::string> usual_names_of_gdal() {
  // The first two are where conda keeps it, as seen from the program and from the package.
  const std::string home = home_folder();
  std::vector<std::string> names{home + "/../Library/bin/gdal.dll",
                                 home + "/../../../Library/bin/gdal.dll", "gdal.dll"};
  // QGIS and OSGeo4W name it for its release, here from well past today's back to 3.0.
  for (int release = 335; release >= 300; --release)
    names.push_back("gdal" + std::to_string(release) + ".dll");
  return names;
}

std::vector<std::string> python_sites() {
  const std::string home = home_folder();
  return {home + "/../Lib/site-packages", home + "/../site-packages"};
}

std::vector<std::string> libraries_of_wheel(const std::string& site, const std::string& package) {
  return matching(site, '/' + package + ".libs/*.dll");
}

}  // namespace lowroad
