lr_lanes <- function(track, lanes = NULL, start = NULL, switch_cost = 1, adjacent = FALSE) {
  if (!is.numeric(track) || length(track) == 0 || length(dim(track)) > 2) {
    refuse("`track` must be a vector of lanes or a matrix of costs, with at least one point")
  }
  if (!is.matrix(track)) track <- whole_numbers(track, "track")
  if (!is.null(lanes)) lanes <- lane_number(lanes, "lanes")
  if (!is.null(start) && !identical(start, "any")) start <- lane_number(start, "start")
  if (!is.numeric(switch_cost) || length(switch_cost) != 1) {
    refuse("`switch_cost` must be one number")
  }
  route <- reported(
    .Call(c_run_lanes, track, lanes, start, as.double(switch_cost), as_truth(adjacent))
  )
  headings <- list(NULL, c("point", "from", "to"))
  route$jumps <- matrix(route$jumps, ncol = 3, byrow = TRUE, dimnames = headings)
  route
}

whole_numbers <- function(values, name) {
  is_bad <- is.na(values) | abs(values) > .Machine$integer.max | values != round(values)
  if (any(is_bad)) {
    at <- which.max(is_bad)
    refuse("`", name, "[", at, "]` is ", values[at], ", which is not the number of a lane")
  }
  as.integer(values)
}

lane_number <- function(value, name) {
  if (!is.numeric(value) || length(value) != 1 || isTRUE(value < 1)) {
    refuse("`", name, "` must be one whole number from 1 up")
  }
  whole_numbers(value, name)
}
