# Every thousandth up to a slope of 2, and then steps of 1% up to 1000.
table_slopes <- function() {
  steep <- 2 * 1.01^seq_len(625)
  c(-rev(steep), (-2000:2000) / 1000, steep)
}

# The slopes and their factors in turn. The table ends where the factors are no longer finite.
slope_table <- function(rule) {
  slopes <- table_slopes()
  factors <- vapply(slopes, slope_factor, numeric(1), rule)
  allowed <- which(is.finite(factors))
  if (length(allowed) < 2) refuse("`slope` allows no range of slopes; its factors are not finite")
  gaps <- allowed[c(diff(allowed) > 1, FALSE)]
  if (length(gaps) > 0) {
    refuse(
      "`slope` forbids the slope ", slopes[gaps[1] + 1], ", and allows some on both sides of it; ",
      "only the steepest can be forbidden"
    )
  }
  c(rbind(slopes[allowed], factors[allowed]))
}

slope_factor <- function(slope, rule) {
  factor <- rule(slope)
  if (length(factor) != 1 || !(is.numeric(factor) || is.na(factor)) || isTRUE(factor < 0)) {
    refuse("`slope` must give one number, 0 or more, and does not for the slope ", slope)
  }
  as.double(factor)
}
