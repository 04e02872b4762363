#pragma once

#include <nanobind/stl/array.h>

#include "binding.hpp"
#include "graph/words.hpp"
#include "job/request.hpp"

namespace lowroad::python {

inline void read_option(job::Request& request, const job::Option& option, nb::handle value) {
  std::string text;
  std::vector<double> numbers(1);
  if (nb::try_cast(value, text)) return option.read(request, {text});
  if (nb::isinstance<nb::str>(value)) refuse(std::string(option.name) + " is not valid Unicode");
  if (!nb::try_cast(value, numbers[0])) numbers = nb::cast<std::vector<double>>(value);
  option.read(request, {"", numbers});
}

/// A `_rules.CheckedRules`. Each field that is not None is an array or the option of that name.
class Asked {
 public:
  explicit Asked(const nb::tuple& rules) {
    const nb::tuple names = rules.attr("_fields");
    for (std::size_t at = 0; at < rules.size(); ++at) {
      if (!rules[at].is_none()) read(nb::borrow<nb::str>(names[at]).c_str(), rules[at]);
    }
  }

  job::Request request{package};

 private:
  void read(const std::string& name, nb::handle given) {
    if (name == "elevation") {
      request.rules.elevation = elevation_.emplace(given).grid();
    } else if (name == "motor") {
      request.rules.motor = motor_.emplace(given).grid();
    } else if (name == "transform") {
      request.place = Georeference{nb::cast<std::array<double, 6>>(given)};
      if (!request.place->is_usable()) refuse("transform gives the cells no area");
    } else if (const job::Option& option = job::option_named(name); option.repeats) {
      for (const nb::handle value : given) read_option(request, option, value);
    } else {
      read_option(request, option, given);
    }
  }

  std::optional<Buffer> elevation_, motor_;
};

}  // namespace lowroad::python
