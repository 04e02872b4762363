#pragma once

#include <memory>
#include <string>
#include <variant>

#include "io/common/features.hpp"
#include "io/common/grid_file.hpp"
#include "io/tables/cost_list.hpp"
#include "io/tables/workbook.hpp"

namespace lowroad::job {

/// A data frame, as its library writes it out. Its headings then mean what they do in a file.
struct CsvText {
  std::string text;
};

/// Shapes with all their attributes, of which a job reads those that it needs.
struct ShapeTable {
  FeatureFile shapes;
  std::vector<Attribute> columns;
};

/// One input of a problem: a file, or something in memory.
struct Dataset {
  /// A number is the value of every cell.
  using Contents = std::variant<GridFile, double, FeatureFile, ShapeTable, CostList, CsvText>;

  /// The path, or else what messages call it. Empty if the input was not given.
  std::string name = {};
  /// Null for a file.
  std::shared_ptr<const Contents> contents = nullptr;
  /// Whether a front end turned its user's array, to put north at the top.
  bool is_turned = false;

  static Dataset in_memory(std::string name, Contents contents) {
    return {std::move(name), std::make_shared<Contents>(std::move(contents))};
  }

  explicit operator bool() const { return !name.empty(); }
  /// Empty unless it is a file.
  [[nodiscard]] std::string path() const { return contents ? "" : name; }
  /// Null unless it is one of those.
  template <typename Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(contents.get());
  }

  /// A file's bytes, or a table's. Throws for anything else in memory.
  [[nodiscard]] Input open() const {
    if (const auto* const table = as<CsvText>()) return {name, table->text};
    if (contents) throw Failure(name, "it is not the kind of data that is needed here");
    return open_table(name);
  }
};

}  // namespace lowroad::job
