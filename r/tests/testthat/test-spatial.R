test_that("a raster's field is a raster, with terra's totals", {
  costs <- ground()
  costs[3, 7] <- 0
  totals <- lr_field(costs, c(3, 7), diagonals = "always")
  expect_true(terra::compareGeom(totals, costs))
  expect_named(totals, "total")
  expect_equal(cells_of(totals), cells_of(terra::costDist(costs)), tolerance = 1e-6)
  expect_equal(terra::units(lr_field(costs, c(1, 1), unit = "km/h")), "minutes")
})

test_that("places mean the same in every form", {
  skip_if_not_installed("sf")
  costs <- ground()
  expected <- lr_links(costs, towns, matrix = TRUE)
  expect_equal(rownames(expected), towns$id)
  in_degrees <- sf::st_transform(sf::st_as_sf(town_vector()), 4326)
  for (places in list(town_vector(), in_degrees, terra::vect(in_degrees))) {
    expect_identical(lr_links(costs, places, matrix = TRUE), expected)
  }
  cells <- cbind(terra::rowFromY(costs, towns$y), terra::colFromX(costs, towns$x))
  ids <- terra::rasterize(terra::crds(town_vector()), costs, values = 1:3)
  for (places in list(cells, terra::crds(town_vector()), sf::st_geometry(in_degrees), ids)) {
    expect_identical(unname(lr_links(costs, places, matrix = TRUE)), unname(expected))
  }
  route <- lr_solve(costs, from_xy = c(towns$x[1], towns$y[1]), to = in_degrees[2, ])
  expect_equal(route$total, expected[1, 2])
  expect_equal(rownames(lr_links(costs, in_degrees, id = "BEDS", matrix = TRUE))[3], "100000")
})

test_that("shapes come back in the package that they went in by", {
  skip_if_not_installed("sf")
  costs <- ground()
  costs[36:38, 30:32] <- NA
  costs[37, 31] <- 1
  terra_links <- lr_links(costs, town_vector())
  sf_links <- lr_links(costs, sf::st_as_sf(town_vector()))
  expect_equal(terra_links$total[2:3], c(Inf, Inf))
  expect_equal(terra::values(terra_links), sf::st_drop_geometry(sf_links))
  expect_equal(terra::perim(terra_links[1]), terra_links$length[1])
  expect_equal(as.double(sf::st_length(sf_links)), c(sf_links$length[1], 0, 0))
  expect_equal(sf::st_crs(sf_links)$epsg, 32633)
  expect_equal(nrow(lr_links(costs, town_vector(), max_cost = 1)), 0)
  expect_equal(nrow(lr_links(costs, sf::st_as_sf(town_vector()), max_cost = 1)), 0)
})

test_that("zones and catchments cover their cells, holes apart", {
  skip_if_not_installed("sf")
  costs <- ground()
  for (places in list(town_vector()[1:2], sf::st_as_sf(town_vector()[1:2]))) {
    found <- lr_field(costs, places, zones = c(1000, 3000, Inf), catchments = TRUE)
    bands <- table(cut(terra::values(found$totals), c(-1, 1000, 3000, Inf)))
    expect_equal(as.double(sf::st_area(sf::st_as_sf(found$zones))), 900 * as.double(bands))
    expect_equal(found$catchments$id, towns$id[1:2])
  }
})

test_that("notes are warnings, and come before an error", {
  costs <- ground()
  expect_warning(lr_field(costs, town_vector(), nearest = TRUE), class = "lowroad_note")
  expect_warning(
    expect_error(lr_solve(costs, c(10, 25), snap = 50, max_cost = 1), class = "lowroad_no_route"),
    class = "lowroad_note"
  )
})

test_that("a raster is read as R holds it, whatever its file says", {
  path <- tempfile(fileext = ".tif")
  terra::writeRaster(ground(), path, datatype = "FLT8S")
  expected <- cells_of(lr_field(ground(), "top"))
  expect_identical(cells_of(lr_field(path, "top")), expected)
  stretched <- terra::rast(path)
  terra::ext(stretched) <- c(5e5, 503600, 4e6, 4002400)
  expect_equal(cells_of(lr_field(stretched, "top")), 2 * expected)
  written <- tempfile(fileext = ".tif")
  expect_null(lr_field(path, "top", output = written))
  expect_equal(cells_of(terra::rast(written)), expected)
  expect_error(lr_field(c(ground(), ground())), "has 2 layers")
  expect_error(lr_field(ground(), c(500015, 4000015)), "name the columns x,y")
  expect_error(lr_field(ground() > 4), "false and true")
})

test_that("a raster's file is not overwritten, and says its unit", {
  path <- tempfile(fileext = ".tif")
  terra::writeRaster(10 * ground(), path, datatype = "FLT8S")
  before <- tools::md5sum(path)
  expect_error(lr_field(terra::rast(path), "top", output = path), "input")
  expect_identical(tools::md5sum(path), before)
  band <- '<PAMRasterBand band="1"><UnitType>ft</UnitType></PAMRasterBand>'
  writeLines(c("<PAMDataset>", band, "</PAMDataset>"), paste0(path, ".aux.xml"))
  walk <- function(heights) {
    cells_of(lr_field(5, "top", unit = "km/h", elevation = heights, slope = "tobler"))
  }
  expect_warning(totals <- walk(terra::rast(path)), class = "lowroad_note")
  expect_equal(totals, walk(3.048 * ground()))
})

test_that("the names and units of numbers count", {
  skip_if_not_installed("sf")
  world <- terra::rast(nrows = 18, ncols = 36, vals = 1)
  route <- lr_solve(world, from_lonlat = c(lat = 5, lon = 45), to_xy = cbind(y = 15, x = 45))
  expect_equal(route$cells, cbind(row = 9:8, col = 23))
  road <- sf::st_as_sf(terra::as.lines(town_vector()))
  road$metres <- sf::st_length(road)
  expect_error(lr_field(ground(), "top", burn = list(road, "metres")), " m'")
})

test_that("results are the program's", {
  program <- Sys.getenv("LOWROAD_PROGRAM")
  skip_if(program == "", "LOWROAD_PROGRAM is not set")
  costs <- ground()
  people <- terra::init(costs, "col")
  roads <- terra::vect("LINESTRING (500100 4000600, 501700 4000700)", crs = "EPSG:32633")
  ferry <- terra::vect("LINESTRING (500015 4001185, 501500 4000100)", crs = "EPSG:32633")
  terra::values(roads) <- data.frame(speed = 60)
  terra::values(ferry) <- data.frame(minutes = 2, one_way = TRUE)
  areas <- terra::as.polygons(terra::init(costs, "row") > 20)
  areas$name <- c("north", "south")
  home <- setwd(tempdir())
  on.exit(setwd(home))
  terra::writeRaster(costs, "costs.tif", datatype = "FLT8S", overwrite = TRUE)
  terra::writeRaster(people, "people.tif", overwrite = TRUE)
  shapes <- list(towns = town_vector(), roads = roads, ferry = ferry, areas = areas)
  Map(terra::writeVector, shapes, paste0(names(shapes), ".gpkg"), options = list(NULL))
  printed <- function(...) {
    rules <- "--unit km/h --burn roads.gpkg=speed,motor --portals ferry.gpkg=minutes"
    utils::read.csv(text = system2(program, c(..., rules), stdout = TRUE), encoding = "UTF-8")
  }
  ours <- function(call, ...) {
    burn <- list(list(roads, "speed", "motor"))
    call(costs, ..., unit = "km/h", burn = burn, portals = list(ferry, "minutes"))
  }
  expect_equal(
    ours(lr_links, town_vector())$total, printed("links costs.tif towns.gpkg")$total
  )
  counting <- "coverage costs.tif towns.gpkg --population people.tif --zones 3,6"
  expect_equal(
    ours(lr_coverage, town_vector(), people, c(3, 6), by = list(areas, "name")),
    printed(counting, "--by areas.gpkg=name")
  )
  served <- ours(
    lr_coverage, town_vector(), people, c(3, 6), capacity = "beds", unserved = TRUE, shapes = TRUE
  )
  expect_equal(served$coverage$served, printed(counting, "--capacity beds")$served)
  left <- sum(terra::values(people)) - served$coverage$served[4]
  expect_equal(sum(terra::values(served$unserved), na.rm = TRUE), left, tolerance = 1e-6)
  system2(program, "corridor costs.tif --from 0,0 --to right --within 200 -o corridor.tif")
  excess <- lr_corridor(costs, c(1, 1), "right", within = 200)$excess
  expect_equal(cells_of(excess), cells_of(terra::rast("corridor.tif")))
})
