#include "io/gdal/geometry.hpp"

#include "base/failure.hpp"
#include "io/gdal/library.hpp"

namespace lowroad::gdal {
namespace {

void add_run(const Session& gdal, Handle run, Figure::Kind kind, Features& features) {
  std::vector<Point> points(static_cast<std::size_t>(gdal->OGR_G_GetPointCount(run)));
  if (points.empty()) return;
  gdal->OGR_G_GetPoints(run, &points[0].x, sizeof(Point), &points[0].y, sizeof(Point), nullptr, 0);
  features.add(kind, points);
}

Owned run_geometry(const Session& gdal, unsigned type, const Features& features,
                   const Figure& figure) {
  Owned run = geometry_of(gdal, gdal->OGR_G_CreateGeometry(type));
  const Point& first = features.points[figure.first];
  gdal->OGR_G_SetPoints(run.get(), static_cast<int>(figure.size), &first.x, sizeof(Point), &first.y,
                        sizeof(Point), features.has_heights ? &first.z : nullptr, sizeof(Point));
  return run;
}

}  // namespace

void add_geometry(const Session& gdal, Handle geometry, Features& features) {
  if (geometry == nullptr || gdal->OGR_G_IsEmpty(geometry) != 0) return;
  if (gdal->OGR_G_HasCurveGeometry(geometry, 0) != 0) {
    const Owned linear = geometry_of(gdal, gdal->OGR_G_GetLinearGeometry(geometry, 0, nullptr));
    return add_geometry(gdal, linear.get(), features);
  }
  const unsigned type = gdal->OGR_GT_Flatten(gdal->OGR_G_GetGeometryType(geometry));
  if (type == wkb::point) return add_run(gdal, geometry, Figure::Kind::point, features);
  if (type == wkb::line) return add_run(gdal, geometry, Figure::Kind::line, features);
  for (int at = 0; at < gdal->OGR_G_GetGeometryCount(geometry); ++at) {
    const Handle part = gdal->OGR_G_GetGeometryRef(geometry, at);
    if (type == wkb::polygon || type == wkb::triangle)
      add_run(gdal, part, at == 0 ? Figure::Kind::shell : Figure::Kind::hole, features);
    else
      add_geometry(gdal, part, features);
  }
}

Owned single_geometry(const Session& gdal, const Features& features, std::size_t index) {
  const Figure& figure = features.figures[index];
  if (figure.kind != Figure::Kind::shell)
    return run_geometry(gdal, figure.size == 1 ? wkb::point : wkb::line, features, figure);
  Owned polygon = geometry_of(gdal, gdal->OGR_G_CreateGeometry(wkb::polygon));
  for (const Figure& ring : features.with_holes(index)) {
    gdal->OGR_G_AddGeometryDirectly(polygon.get(),
                                    run_geometry(gdal, wkb::ring, features, ring).release());
  }
  gdal->OGR_G_CloseRings(polygon.get());
  return polygon;
}

Owned joined_geometry(const Session& gdal, unsigned type, const Features& features,
                      std::size_t first, std::size_t end) {
  Owned joined = geometry_of(gdal, gdal->OGR_G_CreateGeometry(type));
  for (std::size_t at = first; at < end; at += features.with_holes(at).size())
    gdal->OGR_G_AddGeometryDirectly(joined.get(), single_geometry(gdal, features, at).release());
  return joined;
}

Features features_from_wkb(const std::string& name, std::span<const std::string_view> shapes) {
  const Session gdal(require(name, "reading shapes", Use::vectors));
  Features features;
  for (const std::string_view bytes : shapes) {
    ++features.count;
    Handle shape = nullptr;
    if (!bytes.empty() && gdal->OGR_G_CreateFromWkb(bytes.data(), nullptr, &shape,
                                                    static_cast<int>(bytes.size())) != 0) {
      throw Failure(name, "GDAL cannot read shape " + std::to_string(features.count));
    }
    add_geometry(gdal, geometry_of(gdal, shape).get(), features);
  }
  return features;
}

Features overlaid(const std::string& file, Overlay how, const Features& first,
                  const Features& second) {
  const Session gdal(require(file, "cutting polygons", Use::vectors));
  const auto combine = how == Overlay::both     ? gdal->OGR_G_Intersection
                       : how == Overlay::either ? gdal->OGR_G_Union
                                                : gdal->OGR_G_Difference;
  const Owned ours = joined_geometry(gdal, wkb::polygons, first, 0, first.figures.size());
  const Owned theirs = joined_geometry(gdal, wkb::polygons, second, 0, second.figures.size());
  const Owned result = geometry_of(gdal, combine(ours.get(), theirs.get()));
  if (!result) {
    throw Failure(file, "GDAL cannot cut its polygons at longitude 180: " +
                            gdal.last_error("it was built without GEOS") + "; write .gpkg");
  }
  Features found{1};
  add_geometry(gdal, result.get(), found);
  // Where the two only touch.
  std::erase_if(found.figures, [](const Figure& figure) {
    return figure.kind == Figure::Kind::point || figure.kind == Figure::Kind::line;
  });
  return found;
}

Features meetings(const std::string& file, const Features& lines, const Features& others,
                  std::size_t index) {
  const Session gdal(require(file, "finding bridges", Use::vectors));
  const Owned ours = joined_geometry(gdal, wkb::lines, lines, 0, lines.figures.size());
  const Owned theirs = single_geometry(gdal, others, index);
  Owned shared = geometry_of(gdal, gdal->OGR_G_Intersection(ours.get(), theirs.get()));
  // A polygon that crosses itself is common, and can be mended.
  if (const Owned mended =
          geometry_of(gdal, shared ? nullptr : gdal->OGR_G_MakeValid(theirs.get())))
    shared = geometry_of(gdal, gdal->OGR_G_Intersection(ours.get(), mended.get()));
  if (!shared) {
    throw Failure(file, "GDAL cannot tell where its lines meet the painted walls: " +
                            gdal.last_error("it was built without GEOS"));
  }
  Features found{1};
  add_geometry(gdal, shared.get(), found);
  return found;
}

}  // namespace lowroad::gdal
