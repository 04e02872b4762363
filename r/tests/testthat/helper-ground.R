rooms <- rbind(c(1, 9, 1), c(2, 9, 3), c(1, 1, 1))

# 40 x 60 cells of 30 metres, with walls in its middle.
ground <- function() {
  skip_if_not_installed("terra")
  set.seed(7)
  costs <- matrix(runif(2400, 1, 9), 40)
  costs[10:30, 25:27] <- NA
  terra::rast(costs, extent = terra::ext(5e5, 501800, 4e6, 4001200), crs = "EPSG:32633")
}

towns <- data.frame(
  id = c("Ash", "Zo\u00eb, \"old\"", "007"), beds = c(50, 70, 1e5),
  x = c(500015, 501785, 500915), y = c(4001185, 4000015, 4000105)
)

town_vector <- function() terra::vect(towns, c("x", "y"), "EPSG:32633")

cells_of <- function(raster) terra::as.matrix(raster, wide = TRUE)

# Bellman and Ford's algorithm with 4 moves, where a route pays for each of its cells.
plain_totals <- function(costs, start) {
  costs[is.na(costs)] <- Inf
  totals <- replace(costs + Inf, t(start), costs[t(start)])
  repeat {
    around <- pmin(
      rbind(Inf, totals[-nrow(costs), ]), rbind(totals[-1, ], Inf),
      cbind(Inf, totals[, -ncol(costs)]), cbind(totals[, -1], Inf)
    )
    lower <- pmin(totals, around + costs)
    if (identical(lower, totals)) break
    totals <- lower
  }
  replace(totals, is.infinite(totals), NA)
}
