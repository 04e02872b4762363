# From matrices, rasters, shapes and data frames to the lists that src/inputs.cpp reads. Messages
# call each by the `name` of its argument.

raster_data <- function(value, name) {
  if (is.character(value)) {
    return(list(kind = "file", name = as_path(value, name)))
  }
  if (inherits(value, "SpatRaster")) {
    return(terra_data(value, name))
  }
  if (is.matrix(value) && typeof(value) %in% c("double", "integer", "logical")) {
    return(list(kind = "grid", name = name, values = value, unit = unit_of(value)))
  }
  if (is.numeric(value) && length(value) == 1) {
    if (inherits(value, "units")) refuse("`", name, "` must be a plain number, with no units")
    return(list(kind = "number", value = as.double(value)))
  }
  refuse("`", name, "` must be a matrix of numbers, a SpatRaster or a path, not ", class(value)[1])
}

terra_data <- function(raster, name) {
  if (terra::nlyr(raster) != 1) {
    refuse("`", name, "` has ", terra::nlyr(raster), " layers; choose one, as in x[[1]]")
  }
  if (!terra::hasValues(raster)) refuse("`", name, "` has no values")
  terra::readStart(raster)
  on.exit(terra::readStop(raster))
  size <- terra::res(raster)
  list(
    kind = "grid", name = name, values = as.double(terra::readValues(raster)),
    sides = as.integer(dim(raster)[1:2]), crs = terra::crs(raster), unit = band_unit(raster),
    transform = c(terra::xmin(raster), size[1], 0, terra::ymax(raster), 0, -size[2]),
    is_logical = terra::is.bool(raster), files = enc2utf8(Filter(nzchar, terra::sources(raster)))
  )
}

# Older releases of terra leave a band's unit in its file.
band_unit <- function(raster) {
  if (nzchar(terra::units(raster)) || !file.exists(terra::sources(raster))) {
    return(terra::units(raster))
  }
  lines <- terra::describe(terra::sources(raster))
  band <- cumsum(startsWith(lines, "Band ")) == terra::sources(raster, bands = TRUE)$bands
  c(sub("^ *Unit Type: ", "", grep("^ *Unit Type: ", lines[band], value = TRUE)), "")[1]
}

unit_of <- function(values) if (inherits(values, "units")) as.character(units(values)) else ""

is_sf <- function(value) inherits(value, c("sf", "sfc", "sfg"))

feature_data <- function(value, name) {
  if (is_sf(value)) {
    return(sf_data(value, name))
  }
  if (inherits(value, "SpatVector")) {
    return(vector_data(value, name))
  }
  if (is.data.frame(value) || holds_pairs(value)) {
    return(table_data(if (is.data.frame(value)) value else place_table(value), name))
  }
  if (!inherits(value, c("matrix", "character", "SpatRaster"))) {
    refuse("`", name, "` must be c(row, col), a matrix, a data frame, sf, terra or a path")
  }
  raster_data(value, name)
}

holds_pairs <- function(value) {
  is.numeric(value) && (if (is.matrix(value)) ncol(value) else length(value)) == 2
}

# Two columns are cells, unless their names say otherwise. The rows' names are the ids.
place_table <- function(pairs) {
  if (!is.matrix(pairs)) pairs <- t(pairs)
  if (is.null(colnames(pairs)) || !all(nzchar(colnames(pairs)))) colnames(pairs) <- c("row", "col")
  table <- as.data.frame(pairs)
  table$id <- rownames(pairs)
  table
}

# A named vector has its names in the first column.
two_columns <- function(value, name) {
  if (is.matrix(value) && ncol(value) == 2) {
    return(if (is.null(colnames(value))) unname(as.data.frame(value)) else as.data.frame(value))
  }
  if (!is.atomic(value) || is.null(names(value))) {
    refuse("`", name, "` must be a data frame, a matrix of two columns, a named vector or a path")
  }
  unname(data.frame(names(value), unname(value)))
}

sf_data <- function(shapes, name) {
  geometry <- if (inherits(shapes, "sfg")) sf::st_sfc(shapes) else sf::st_geometry(shapes)
  columns <- if (inherits(shapes, "sf")) sf::st_drop_geometry(shapes)
  crs <- sf::st_crs(geometry)$wkt
  shape_data(name, unclass(sf::st_as_binary(geometry)), if (is.na(crs)) "" else crs, columns)
}

vector_data <- function(shapes, name) {
  hex <- if (nrow(shapes) > 0) terra::geom(shapes, hex = TRUE)
  shape_data(name, as.character(hex), terra::crs(shapes), terra::values(shapes))
}

# `wkb` is a list of bytes, or a vector of them in hexadecimal.
shape_data <- function(name, wkb, crs, columns) {
  values <- lapply(columns, function(column) {
    if (is.numeric(column) && !is.object(column)) as.double(column) else as_text(column)
  })
  headings <- enc2utf8(as.character(names(values)))
  list(kind = "shapes", name = name, wkb = wkb, crs = crs, columns = values, headings = headings)
}

# A data frame goes as CSV, so that its headings mean what they do in a file.
table_data <- function(table, name, no_number = "") {
  fields <- function(values) {
    text <- as_text(values)
    if (is.numeric(values) && !is.object(values)) {
      return(replace(text, is.na(values), no_number))
    }
    sprintf("\"%s\"", gsub("\"", "\"\"", text, fixed = TRUE))
  }
  header <- if (!is.null(names(table))) paste(fields(names(table)), collapse = ",")
  rows <- do.call(paste, c(unname(lapply(table, fields)), sep = ","))
  list(kind = "table", name = name, csv = paste0(c(header, rows), "\n", collapse = ""))
}

# Numbers read back exactly, and NA is empty. A unit stays, so that it is never dropped unseen.
as_text <- function(values) {
  if (inherits(values, "units")) {
    text <- paste(as_text(as.double(values)), unit_of(values))
  } else if (is.double(values) && !is.object(values)) {
    text <- sprintf("%.15g", values)
    is_rounded <- !is.na(values)
    is_rounded[is_rounded] <- as.double(text[is_rounded]) != values[is_rounded]
    text[is_rounded] <- sprintf("%.17g", values[is_rounded])
  } else {
    text <- enc2utf8(as.character(values))
  }
  text[is.na(values)] <- ""
  text
}
