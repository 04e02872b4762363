test_that("a route has its total and its cells, counted from 1", {
  route <- lr_solve(rooms)
  expect_equal(route$total, 6)
  expect_identical(route$cells, cbind(row = c(1:3, 3L, 3L), col = c(1L, 1L, 1:3)))
  expect_equal(lr_solve(rooms, c(1, 3), c(3, 1), waypoints = TRUE)$cells[, "row"], c(1, 3, 3))
  expect_equal(lr_solve(rooms, "1,3", "3,3")$total, 5)
  expect_equal(lr_solve(rooms, "left", "right")$total, 3)
  expect_equal(lr_solve(rooms, via = rbind(c(1, 3), c(3, 1)))$total, 18)
  expect_equal(lr_solve(rooms, rooms == 3)$total, 4)
  expect_equal(lr_solve(rooms, list(c(1, 1), c(2, 3)))$total, 4)
})

test_that("fields are those of a plain search, for doubles and integers of any shape", {
  set.seed(1)
  for (sides in list(c(2, 2), c(3, 70), c(70, 3), c(33, 65), c(130, 97))) {
    costs <- matrix(sample(c(0:9, NA), prod(sides), replace = TRUE), sides[1])
    start <- c(sample(sides[1], 1), sample(sides[2], 1))
    costs[t(start)] <- 1L
    expect_identical(lr_field(costs, start), plain_totals(costs, start))
    expect_identical(lr_field(costs / 4, start), plain_totals(costs / 4, start))
  }
})

test_that("a job that runs in blocks gives the same matrix", {
  set.seed(2)
  costs <- matrix(runif(6e6), 2000)
  expect_warning(totals <- lr_field(costs, c(5, 9), memory = "40M"), "in blocks")
  expect_identical(totals, lr_field(costs, c(5, 9)))
})

test_that("messages count from 1, and spell options as R does", {
  expect_error(lr_solve(replace(rooms, 4, -1)), "(1,2)", fixed = TRUE, class = "lowroad_error")
  expect_error(lr_solve(rooms, c(0, 1)), "count from 1")
  expect_error(lr_solve(rooms, "4,1"), "rows are 1 to 3")
  expect_error(lr_solve(rooms, c(4, 1)), "counted from 1")
  expect_error(lr_solve(rooms > 2), "wall = 0 if false blocks")
  expect_error(lr_solve(rooms, max_cost = -1), "max_cost = '-1': expected a number, 0 or more")
  expect_error(lr_solve(rooms, model = "x"), "model = 'x'", class = "lowroad_error")
})

test_that("what cannot be converted is refused", {
  expect_error(lr_solve(rooms, moovs = 8), "no option `moovs`")
  expect_error(lr_solve(rooms, c(1, 1), c(2, 2), 8), "needs its name")
  expect_error(lr_solve(as.data.frame(rooms)), "not data.frame")
  expect_error(lr_solve(matrix(0, 0, 3)), "empty")
  expect_error(lr_solve(NULL), "`grid` must not be NULL")
  expect_error(lr_solve(rooms, 1:3), "must be c(row, col)", fixed = TRUE)
  expect_error(lr_solve(rooms, c(1.5, 1)), "not a whole number")
  expect_error(lr_solve(rooms, closest = NA), "TRUE or FALSE")
  expect_error(lr_solve(rooms, max_cost = NA), "no NA")
  expect_error(lr_solve(rooms, max_cost = 1:2), "expected a number")
  expect_error(lr_solve(rooms, image = TRUE), "name of a file")
  expect_warning(lr_solve(rooms, band = 2), "not a file, so `band` is not used")
  expect_error(lr_solve(rooms, from = list()), "`from` is empty")
})

test_that("no route is an error of its own class", {
  cut <- replace(rooms, 4:6, NA)
  expect_error(lr_solve(cut), class = "lowroad_no_route")
  expect_error(lr_corridor(cut), class = "lowroad_no_route")
  expect_false(lr_solve(cut, closest = TRUE)$reached)
})

test_that("tables, walls, portals and flows are converted", {
  expect_equal(lr_solve(rooms, costs = c("1" = 2, "2" = NA, "3" = 1, "9" = 5))$total, 12)
  table <- data.frame(class = c(1, 2, 3, 9), cost = c(2, NA, 1, 5))
  expect_equal(lr_solve(rooms, costs = table)$total, 12)
  expect_equal(lr_solve(rooms, wall = c(2, 3))$total, 21)
  expect_equal(lr_solve(rooms, wall = list("2..2.5", 3))$total, 21)
  expect_equal(lr_solve(rooms > 3, wall = 1, model = "entered")$total, 0)
  stairs <- data.frame(from_row = 1, from_col = 1, to_row = 3, to_col = 3, cost = 0.5)
  expect_equal(lr_solve(rooms, portals = stairs)$cells[2, ], c(row = 3, col = 3))
  sea <- matrix(3, 1, 11)
  minutes <- function(flow) lr_solve(sea, unit = "m/s", cell_size = 24, flow = flow)$total
  expect_equal(minutes(c(1, 0)), 1)
  expect_equal(minutes(list(sea / -3, 0)), 2)
})

test_that("links come as a table or a cost matrix", {
  places <- rbind(a = c(1, 1), b = c(3, 3), c = c(1, 3))
  links <- lr_links(rooms, places)
  expect_equal(links$total, c(6, 10, 5))
  expect_identical(links$cells[[1]], lr_solve(rooms)$cells)
  ids <- list(from = letters[1:3], to = letters[1:3])
  costs <- function(...) matrix(c(...), 3, byrow = TRUE, dimnames = ids)
  linked <- function(...) lr_links(rooms, places, ..., matrix = TRUE)
  expect_equal(linked(), costs(0, 6, 10, 6, 0, 5, 10, 5, 0))
  expect_equal(linked(max_cost = 6), costs(0, 6, Inf, 6, 0, 5, Inf, 5, 0))
  expect_equal(linked(pairs = "tree"), costs(0, 6, NA, 6, 0, 5, NA, 5, 0))
  expect_equal(linked(pairs = cbind("a", "c"), moves = "E"), costs(0, NA, 11, NA, 0, NA, NA, NA, 0))
  expect_equal(linked(moves = "E,S"), costs(0, 6, 11, Inf, 0, Inf, Inf, 5, 0))
  expect_equal(c(linked(targets = c(3, 1))), c(4, 3, 7))
  expect_named(linked(density = TRUE, mosaic = TRUE), c("matrix", "mosaic", "density"))
})

test_that("a slope function is tabulated", {
  walk <- function(slope, ...) {
    lr_field(5, c(40, 30), unit = "km/h", elevation = volcano, cell_size = 10, slope = slope, ...)
  }
  tobler <- function(slope) exp(3.5 * (abs(slope + 0.05) - 0.05))
  expect_equal(walk(tobler), walk("tobler"), tolerance = 2e-6)
  expect_equal(walk(function(s) if (s > 0.3) NA else 1), walk("none", max_slope = "30%,1e5%"))
  expect_error(walk(function(s) if (s == 0) Inf else 1), "forbids the slope 0,")
  expect_error(walk(function(s) s), "0 or more")
})

test_that("lanes count their points from 1", {
  route <- lr_lanes(c(0, 1, 2, 3, 0))
  expect_equal(route$total, 2)
  expect_equal(route$jumps, cbind(point = 2:3, from = 2:3, to = c(3, 1)))
  expect_equal(lr_lanes(rbind(c(0, 1, 1), c(0, 5, NA)), start = 2, switch_cost = 1.5)$total, 3.5)
  expect_equal(lr_lanes(c(0, 2), start = "any")$total, 0)
  expect_error(lr_lanes(c(0, 0, 1), lanes = 1), "blocked at point 3", class = "lowroad_no_route")
  expect_error(lr_lanes(c(0, 4)), "point 2 has a manhole in lane 4")
  expect_error(lr_lanes(c(0, 1.5)), "track[2]", fixed = TRUE)
  expect_error(lr_lanes(0, start = -1), "from 1 up")
})

test_that("an interrupt stops a search, and the next one works", {
  skip_on_os("windows")
  set.seed(3)
  costs <- matrix(runif(4e6), 2000)
  places <- cbind(sample(2000, 600), sample(2000, 600))
  system(sprintf("(sleep 1; kill -INT %d)", Sys.getpid()), wait = FALSE)
  began <- Sys.time()
  # Left alone, it would take minutes.
  ending <- tryCatch(lr_links(costs, places, moves = 16), interrupt = class)
  expect_identical(ending[1], "interrupt")
  expect_lt(as.double(Sys.time() - began, units = "secs"), 30)
  expect_equal(lr_solve(rooms)$total, 6)
})

test_that("the help lists every option", {
  listed <- options_rd()
  for (name in names(schema_of("solve"))[-1]) expect_match(listed, name, fixed = TRUE)
})
