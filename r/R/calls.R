# The functions that users call. Their `...` takes any option in the schema of the command.

lr_solve <- function(grid, from = NULL, to = NULL, ...) {
  found <- run_job("solve", list(grid = grid, from = from, to = to, ...))
  if (is.null(found$routes)) {
    return(invisible())
  }
  facts <- as.list(layer_table(found$routes))
  route <- c(list(total = facts$total, cells = route_cells(found)[[1]]), facts)
  route <- route[!duplicated(names(route))]
  if (!is.null(route$reached)) route$reached <- route$reached == 1
  if (!is.null(found$place)) route$line <- as_shapes(found$routes, found)
  route
}

lr_field <- function(grid, from = NULL, ..., catchments = FALSE) {
  found <- run_job("field", list(grid = grid, from = from, ...), shapes = catchments)
  asked_parts(
    totals = as_grid(found$totals, found, "total", found$unit),
    nearest = as_grid(found$nearest, found, "nearest"),
    directions = as_grid(found$directions, found, "direction"),
    zones = as_shapes(found$zones, found),
    catchments = as_shapes(found$catchments, found)
  )
}

lr_corridor <- function(grid, from = NULL, to = NULL, ...) {
  found <- run_job("corridor", list(grid = grid, from = from, to = to, ...))
  list(best = found$numbers, excess = as_grid(found$totals, found, "excess", found$unit))
}

lr_links <- function(grid, places, targets = NULL, ..., matrix = FALSE) {
  options <- list(grid = grid, places = places, targets = targets, ...)
  found <- run_job("links", options, matrix = matrix)
  asked_parts(
    links = as_links(found),
    matrix = as_cost_matrix(found$matrix),
    mosaic = as_grid(found$totals, found, "excess", found$unit),
    density = as_grid(found$counts, found, "density")
  )
}

lr_coverage <- function(grid, places, population, zones, ..., shapes = FALSE) {
  options <- list(grid = grid, places = places, population = population, zones = zones, ...)
  found <- run_job("coverage", options, shapes = shapes)
  asked_parts(
    coverage = if (shapes) as_shapes(found$coverage, found) else layer_table(found$coverage),
    unserved = as_grid(found$counts, found, "unserved")
  )
}

run_job <- function(command, options, shapes = FALSE, matrix = FALSE) {
  settings <- job_settings(command, options)
  found <- reported(.Call(c_run_job, command, settings, as_truth(shapes), as_truth(matrix)))
  found$uses_sf <- any(vapply(options, has_sf, logical(1)))
  found
}

has_sf <- function(value) {
  is_sf(value) || (is_plain_list(value) && any(vapply(value, has_sf, logical(1))))
}

# The value of a call to the library, after its notes and any error.
reported <- function(reply) {
  for (note in reply$notes) warning(warningCondition(note, class = "lowroad_note"))
  if (nzchar(reply$no_route)) {
    stop(errorCondition(reply$no_route, class = c("lowroad_no_route", "lowroad_error")))
  }
  if (nzchar(reply$error)) refuse(reply$error)
  reply$value
}

refuse <- function(...) stop(errorCondition(paste0(...), class = "lowroad_error"))

as_truth <- function(value, name = deparse(substitute(value))) {
  if (!isTRUE(value) && !isFALSE(value)) refuse("`", name, "` must be TRUE or FALSE")
  value
}
