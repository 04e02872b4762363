#include "job/feature_files.hpp"

#include "graph/box.hpp"
#include "graph/words.hpp"
#include "io/common/lines.hpp"
#include "io/common/text_input.hpp"
#include "io/gdal/library.hpp"
#include "io/gdal/vectors.hpp"
#include "io/geo/systems.hpp"
#include "io/grid/raster_names.hpp"
#include "io/grid/readers.hpp"
#include "io/tables/place_table.hpp"
#include "platform/files/output.hpp"
#include "platform/files/paths.hpp"

namespace lowroad::job {
namespace {

constexpr std::size_t sample_size = 1U << 16U;

/// A raster of ids may cover other ground than the map, but its cells must be cells of the map.
void line_up(NamedIds& grid, const std::optional<Georeference>& place, const Map& map) {
  const GridView& view = grid.ids.view;
  const auto fail = [&](const std::string& ours, const std::string& theirs) {
    throw Failure(grid.name, "its ids must line up with " + map.name + ", but they have " + ours +
                                 " and it has " + theirs);
  };
  if (!place || !map.file.georeference) {
    if (shape_of(view) == shape_of(map.costs.view)) return;
    fail(shape_of(view) + " cells", shape_of(map.costs.view));
  }
  const Georeference& ours = place.value();
  const Georeference& theirs = map.file.georeference.value();
  if (!may_share_system(ours, theirs)) {
    fail("the coordinate system " + in_quotes(ours.system_name()), in_quotes(theirs.system_name()));
  }
  const auto position = [&](Cell cell) { return theirs.position_of(ours.centre_of(cell)); };
  const auto under = [&](Cell cell) {
    const auto whole = [](double at) {
      return static_cast<std::int32_t>(std::floor(std::clamp(at, -1e8, 1e8)));
    };
    return Cell{whole(position(cell).y), whole(position(cell).x)};
  };
  grid.first = under({0, 0});
  grid.down = under({1, 0}) - grid.first;
  grid.along = under({0, 1}) - grid.first;
  const auto is_one_step = [](Cell step) { return std::abs(step.row) + std::abs(step.col) == 1; };
  const auto fits = [&](Cell cell) {
    const Point wanted = middle_of(grid.on_map(cell));
    return std::hypot(position(cell).x - wanted.x, position(cell).y - wanted.y) <= 0.01;
  };
  if (is_one_step(grid.down) && is_one_step(grid.along) && fits({0, 0}) && fits({view.rows(), 0}) &&
      fits({0, view.cols()}))
    return;
  fail(shape_of(view) + " cells over " + ours.extent_of(view),
       shape_of(map.costs.view) + " over " + theirs.extent_of(map.costs.view) +
           "; resample them to its cells (as with gdalwarp)");
}

NamedIds ids_in(const std::string& name, const GridFile& file, const Map& map,
                const Context& context) {
  NamedIds grid{name, costs_of(file, name, {.context = context.beside_the_grid()}), file.companions,
                file.nodata || file.georeference};
  line_up(grid, file.georeference, map);
  tell_how_read(name, file, context);
  return grid;
}

NamedIds read_ids(Input& input, const Map& map, const Context& context) {
  ReadOptions options{.context = context.beside_the_grid(), .is_shape_checked = true};
  options.table.characters['.'] = 0;
  // The shape is known, so one digit a cell need not be guessed at.
  if (map.costs.view.cols() == 2 * std::int64_t{map.costs.view.rows()}) options.digits = 1;
  if (map.costs.view.cols() == 1) options.separator = ' ';
  return ids_in(input.name(), read_grid(input, options), map, context);
}

bool starts_as_vectors(std::string_view start) {
  const std::string_view text = trimmed(start);
  if (text.starts_with('{'))
    return mentions(text, R"("Feature)") || mentions(text, R"("coordinates")");
  return text.starts_with('<') && (mentions(text, "<kml") || mentions(text, "<gpx"));
}

/// By what it holds, since its name does not say.
std::variant<FeatureFile, NamedIds> read_unnamed(Input& input, const PlaceUse& use, const Map& map,
                                                 const Context& context) {
  const std::string name = input.name();
  const std::string sample(input.peek(sample_size));
  const bool is_text = !is_binary(std::string_view(sample).substr(0, 512));
  const std::string start = is_text ? text_at_start(sample) : "";
  if (starts_as_vectors(start) || (!input.is_named_file() && sample.starts_with("SQLite"))) {
    const Bytes bytes = input.rest();
    if (auto file = gdal::read_vectors({name, "", bytes.view, is_text}, use.id, use.second))
      return *file;
    Input again(name, std::string(bytes.view));
    return read_ids(again, map, context);
  }
  try {
    if (ending_of(name) == ".xyz" || !may_be_place_table(start, use))
      return read_ids(input, map, context);
  } catch (const Failure& failure) {
    if (input.is_named_file() && gdal::find(gdal::Use::vectors) != nullptr) {
      if (auto file = gdal::read_vectors({name}, use.id, use.second)) return *file;
    }
    if (!is_text) throw;
    throw Failure(
        failure.what() +
        std::string("; if it is a table of places, name its columns row,col or x,y or lon,lat"));
  }
  const Bytes text = text_as_written(input);
  if (auto file = read_place_table(name, text.view, use)) return std::move(*file);
  Input again(name, std::string(text.view));
  return read_ids(again, map, context);
}

/// The column of that name, in the same case if there is one.
std::optional<std::vector<std::string>> labels_in(const ShapeTable& table,
                                                  const std::string& name) {
  auto column = std::ranges::find(table.columns, name, &Attribute::name);
  if (column == table.columns.end()) {
    column = std::ranges::find_if(table.columns,
                                  [&](const Attribute& one) { return same_word(one.name, name); });
  }
  if (column == table.columns.end()) return std::nullopt;
  if (const auto* const texts = std::get_if<1>(&column->values)) return *texts;
  std::vector<std::string> labels;
  for (const double number : std::get<0>(column->values))
    labels.push_back(std::isnan(number) ? "" : to_text(number));
  return labels;
}

FeatureFile labelled(const ShapeTable& table, const std::string& attribute,
                     const std::string& second) {
  FeatureFile file = table.shapes;
  for (const Attribute& column : table.columns) file.attributes.push_back(column.name);
  file.labels = labels_in(table, attribute);
  file.second = labels_in(table, second);
  return file;
}

}  // namespace

PlaceUse use_on(const Map& map, const std::string& attribute, const Problem& problem) {
  const auto& place = map.file.georeference;
  return {attribute,
          place.has_value(),
          place && !place->system.empty(),
          {static_cast<std::size_t>(map.costs.view.rows()),
           static_cast<std::size_t>(map.costs.view.cols())},
          problem.context(),
          place,
          problem.reading.coordinates};
}

void require_clear_cells(const FeatureFile& table, const Map& map, const Problem& problem) {
  const bool is_turned = (map.is_one_number ? problem.elevation : problem.grid).is_turned;
  if (!is_turned || table.frame != FeatureFile::Frame::cells) return;
  throw Failure(table.name,
                "the grid does not start in the north-west, so its rows and columns "
                "could count from either end; give the columns x,y");
}

std::pair<std::string, std::string> split_layer(const std::string& path) {
  if (is_there(path)) return {path, ""};
  for (std::size_t colon = path.find(':'); colon != std::string::npos;
       colon = path.find(':', colon + 1)) {
    if (is_there(path.substr(0, colon))) return {path.substr(0, colon), path.substr(colon + 1)};
  }
  return {path, ""};
}

std::variant<FeatureFile, NamedIds> read_features(const Dataset& data, const std::string& attribute,
                                                  const Map& map, const Problem& problem,
                                                  const std::string& second) {
  const Context& context = problem.context();
  if (const auto* const shapes = data.as<FeatureFile>()) return *shapes;
  if (const auto* const table = data.as<ShapeTable>()) return labelled(*table, attribute, second);
  if (const auto* const grid = data.as<GridFile>()) return ids_in(data.name, *grid, map, context);
  const std::string path = data.path();
  const auto [file, layer] = split_layer(path);
  const bool is_of_layers = !path.empty() && is_folder(file) && !is_raster_folder(file);
  if (is_of_layers || (!layer.empty() && !is_workbook(path)) ||
      (is_named_for_vectors(file) && is_file(file))) {
    const bool is_certain = !layer.empty() || !is_named_for_either(file);
    if (auto shapes =
            gdal::read_vectors({file, layer, std::nullopt, is_certain}, attribute, second))
      return std::move(*shapes);
    if (is_certain) throw Failure(file, "it has no points, lines or polygons");
  }
  Input input = data.open();
  PlaceUse use = use_on(map, attribute, problem);
  use.second = second;
  auto found = read_unnamed(input, use, map, context);
  if (const auto* const table = std::get_if<FeatureFile>(&found))
    require_clear_cells(*table, map, problem);
  return found;
}

Failure missing_attribute(const FeatureFile& file, const std::string& attribute) {
  return {file.name,
          "it has no column " + in_quotes(attribute) +
              (file.attributes.empty() ? ", nor any other"
                                       : ", only " + listed(file.attributes, ", ", in_quotes))};
}

}  // namespace lowroad::job
