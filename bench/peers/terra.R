# Rscript terra.R CELLS ROWS COLS, where CELLS holds doubles row after row. Prints the least seconds
# of lr_field and of costDist, from the top left, and how far their fields differ.

arguments <- commandArgs(trailingOnly = TRUE)
sides <- as.integer(arguments[2:3])
costs <- readBin(arguments[1], "double", prod(sides))
costs[1] <- 0 # That is how costDist is told its source.
grid <- terra::rast(
  nrows = sides[1], ncols = sides[2], xmin = 0, xmax = sides[2], ymin = 0, ymax = sides[1],
  crs = "EPSG:32633", vals = costs
)
terra::terraOptions(progress = 0)
calls <- list(
  function() lowroad::lr_field(grid, c(1, 1), diagonals = "always", threads = 1),
  # It stops once its totals settle, which can take more sweeps than its default allows.
  function() terra::costDist(grid, maxiter = 10000)
)
fields <- lapply(calls, function(call) terra::values(call()))
seconds <- replicate(3, vapply(calls, function(call) system.time(call())[["elapsed"]], 0))
cat(apply(seconds, 1, min), max(abs(fields[[2]] / fields[[1]] - 1)[-1]), "\n")
