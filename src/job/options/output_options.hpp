#pragma once

// The options for where results go, how they look, and what a job may use. A command lists those
// that it has.

#include "io/common/sizes.hpp"
#include "job/options/option.hpp"
#include "job/results/regions.hpp"
#include "job/values.hpp"

namespace lowroad::job {

// clang-format off
constexpr Option output_option(const char* help, Form form = {Type::output}) {
  return {"output", form, help, "standard output",
          [](Job& job, const Value& value) { job.destinations.main = value.destination(); }};
}

constexpr Option format_option(Formats formats) {
  return {"format", one_of(formats), "The result's format",
          formats.starts_with("csv") ? "by FILE's ending, else csv" : "by FILE's ending, else text",
          [](Job& job, const Value& value) {
            job.destinations.format = words_of(value.choices)[value.choice()];
          }};
}

constexpr Option image_option(const char* help) {
  return {"image", file_of(Content::picture), help, "",
          [](Job& job, const Value& value) {
            if (!value.numbers.empty()) throw Failure("expected the name of a file");
            job.destinations.image = parse_path(value.text);
          }};
}

constexpr Option within_option(const char* help) {
  return {"within", {Type::number, "COST"}, help, "",
          [](Job& job, const Value& value) { job.problem.within = value.amount(); }};
}

constexpr Option zones_option(const char* help) {
  return {"zones", {Type::numbers, "A,B,..."}, help, "",
          [](Job& job, const Value& value) {
            job.problem.zones = value.list();
            check_zones(job.problem.zones);
          }};
}

inline constexpr Option no_legend_option{
    "no-legend", no_value, "Give the bare picture", "",
    [](Job& job, const Value& value) { job.style.has_legend = !value.truth(); }};

inline constexpr Option compress_option{
    "compress", no_value, "Compress a GeoTIFF", "",
    [](Job& job, const Value& value) { job.style.is_compressed = value.truth(); }};

inline constexpr Option type_option{
    "type", one_of("float64 float32"), "The type of a grid of totals", "float64",
    [](Job& job, const Value& value) { job.style.is_float32 = value.choice() == 1; }};

inline constexpr Option running_rows[]{
    {"threads", {Type::whole, "N"}, "The most threads to use", "every core allowed",
     [](Job& job, const Value& value) {
       job.problem.reading.context.threads = parse_int(value.text, 1, 65'536);
     }},
    {"memory", {Type::text, "SIZE"},
     "The most memory to take, such as 2G; a larger job runs in blocks", "most of what is allowed",
     [](Job& job, const Value& value) { job.memory.bytes = parse_size(value.text); }},
    {"scratch", {Type::folder, "DIR"}, "Where blocks are kept", "beside the output",
     [](Job& job, const Value& value) { job.memory.scratch = parse_path(value.text); }}};
// clang-format on

inline constexpr OptionGroup running_options{"Running", running_rows};
/// The same for a command that cannot work in blocks.
inline constexpr OptionGroup thread_options{"Running", {running_rows, 1}};

}  // namespace lowroad::job
