#include "common_flags.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <utility>

#include "command.hpp"
#include "io/output.hpp"
#include "values.hpp"

namespace lowroad::cli {
namespace {

// Another program would be misled by text in such a file.
constexpr std::array endings_with_meanings{
    ".asc", ".bmp",  ".csv", ".geojson", ".gif", ".gpkg", ".gpx", ".gz",   ".h5",
    ".img", ".jpeg", ".jpg", ".json",    ".kml", ".nc",   ".npy", ".npz",  ".parquet",
    ".pdf", ".pgm",  ".png", ".shp",     ".svg", ".tif",  ".xls", ".xlsx", ".zip"};

std::string listed(const std::vector<std::string>& formats) {
  std::string list;
  for (const std::string& format : formats) list.append(list.empty() ? "" : ", ") += format;
  return list;
}

}  // namespace

void OutputFlags::declare(Flags& flags, std::vector<std::string> formats) {
  flags.path("-o,--output", "FILE", "Write the result here, not to standard output", path_);
  formats_ = std::move(formats);
  if (formats_.empty()) return;
  flags.value("--format", "NAME",
              listed(formats_) + " (default: by FILE's ending, else " + formats_[0] + ")",
              [this](const std::string& text) { format_ = parse_choice(text, formats_); });
}

const std::string& OutputFlags::format() const {
  if (format_.empty() && !formats_.empty()) format_ = format_by_ending(path_, formats_);
  return format_;
}

std::string format_by_ending(const std::string& path, const std::vector<std::string>& formats) {
  std::string ending = ending_of(path);
  if (ending == ".tiff") ending = ".tif";
  for (const std::string& format : formats) {
    if (ending == '.' + format) return format;
  }
  if (std::ranges::find(endings_with_meanings, ending) != endings_with_meanings.end()) {
    report("note: " + path + " is written as " + formats.front() +
           ", despite its ending; the formats here are " + listed(formats) +
           (ending == ".png" ? ", and solve and lanes draw with --image" : ""));
  }
  return formats.front();
}

void RunFlags::declare(Flags& flags) {
  flags.value("--threads", "N", "The most threads to use (default: every core allowed)",
              [this](const std::string& text) {
                threads = static_cast<int>(parse_whole(text, 1, 65'536));
              });
  flags.toggle("--stats", "End standard error with the method and times, as JSON", stats);
}

void RunFlags::print_stats(const Stats& run, double read_seconds, double solve_seconds) const {
  if (!stats) return;
  // The two words are the library's own, so they need no escaping.
  std::fprintf(stderr,
               R"({"method":"%s","kernel":"%s","threads":%d,"read_seconds":%.9f,)"
               R"("solve_seconds":%.9f})"
               "\n",
               run.method.c_str(), run.kernel.c_str(), run.threads, read_seconds, solve_seconds);
}

double Stopwatch::lap() {
  const auto now = std::chrono::steady_clock::now();
  return std::chrono::duration<double>(now - std::exchange(last_, now)).count();
}

}  // namespace lowroad::cli
