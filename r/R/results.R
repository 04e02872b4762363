# From the lists that src/results.cpp makes to matrices, rasters, shapes and data frames. A part
# that was not asked for is NULL, and stays so.

# The one part that was asked for, or a list of several.
asked_parts <- function(...) {
  parts <- Filter(Negate(is.null), list(...))
  if (length(parts) == 0) invisible() else if (length(parts) == 1) parts[[1]] else parts
}

as_grid <- function(grid, found, name, unit = "") {
  if (is.null(grid) || is.null(found$place)) {
    return(grid$values)
  }
  terms <- found$place$transform
  if (terms[2] < 0 || terms[3] != 0 || terms[5] != 0 || terms[6] > 0) {
    refuse("the grid is not north-up, as a SpatRaster must be; give the result a path, or warp it")
  }
  raster <- terra::rast(
    nrows = grid$rows, ncols = grid$cols, crs = found$place$crs, names = name,
    xmin = terms[1], xmax = terms[1] + grid$cols * terms[2],
    ymin = terms[4] + grid$rows * terms[6], ymax = terms[4]
  )
  terra::units(raster) <- unit
  terra::setValues(raster, grid$values, keepnames = TRUE)
}

layer_table <- function(layer) {
  if (is.null(layer)) {
    return(NULL)
  }
  columns <- lapply(layer$columns, column_values)
  names(columns) <- vapply(layer$columns, `[[`, "", "name")
  list2DF(columns)
}

column_values <- function(column) {
  values <- column$values
  if (!is.character(values)) {
    return(replace(values, is.nan(values), NA))
  }
  values[!nzchar(values)] <- NA
  if (column$is_whole) utils::type.convert(values, as.is = TRUE, numerals = "no.loss") else values
}

route_cells <- function(found) lapply(found$cells, `colnames<-`, c("row", "col"))

# A grid that lies nowhere has no lines to give, so its links have their cells.
as_links <- function(found) {
  if (is.null(found$routes) || !is.null(found$place)) {
    return(as_shapes(found$routes, found))
  }
  links <- layer_table(found$routes)
  links$cells <- route_cells(found)
  links
}

as_cost_matrix <- function(costs) {
  if (is.null(costs)) {
    return(NULL)
  }
  totals <- replace(costs$totals, is.nan(costs$totals), NA)
  matrix(totals, length(costs$from), byrow = TRUE, dimnames = costs[c("from", "to")])
}

# Shapes come back in sf if any went in that way, and otherwise in terra.
as_shapes <- function(layer, found) {
  if (is.null(layer)) {
    return(NULL)
  }
  table <- layer_table(layer)
  (if (found$uses_sf) sf_shapes else terra_shapes)(layer, table)
}

sf_shapes <- function(layer, table) {
  points <- layer$points
  has_parts <- any(points[, 2] > 1)
  runs <- function(rows, column) unname(split(rows, as.integer(points[rows, column])))
  line <- function(rows) points[rows, 3:4, drop = FALSE]
  shape <- function(rows) {
    if (layer$has_polygons) {
      return(sf::st_multipolygon(lapply(runs(rows, 2), function(part) lapply(runs(part, 5), line))))
    }
    if (!has_parts) {
      return(sf::st_linestring(line(rows)))
    }
    sf::st_multilinestring(lapply(runs(rows, 2), line))
  }
  features <- split(seq_len(nrow(points)), factor(as.integer(points[, 1]), seq_len(nrow(table))))
  crs <- if (nzchar(layer$crs)) sf::st_crs(layer$crs) else sf::NA_crs_
  sf::st_sf(table, geometry = sf::st_sfc(unname(lapply(features, shape)), crs = crs))
}

terra_shapes <- function(layer, table) {
  # terra makes a geometry only for a feature that has a point, and takes NaN for an empty one.
  empty <- setdiff(seq_len(nrow(table)), layer$points[, 1])
  points <- rbind(layer$points, t(vapply(empty, c, numeric(5), 1, NaN, NaN, 0)))
  points <- points[order(points[, 1]), , drop = FALSE]
  colnames(points) <- c("object", "part", "x", "y", "hole")
  type <- if (layer$has_polygons) "polygons" else "lines"
  terra::vect(points, type = type, atts = table, crs = layer$crs)
}
