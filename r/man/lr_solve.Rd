\name{lr_solve}
\alias{lr_solve}
\title{Least-cost path}
\description{Finds the cheapest route from any start to any goal.}
\usage{
lr_solve(grid, from = NULL, to = NULL, ...)
}
\arguments{
  \item{grid}{Costs, as a matrix, a \code{SpatRaster} or a path. \code{NA} is a wall.}
  \item{from, to}{\code{c(row, col)}, or any other \link[=lowroad_options]{places}. By default, the top left and the bottom right.}
  \item{...}{Any \link[=lowroad_options]{options}, such as \code{moves}, \code{via} or \code{closest}.}
}
\value{
  A list with the route's \code{total} and its \code{cells}, a matrix of \code{row} and \code{col}.
  It also has its \code{length} and the \code{straight} distance between its ends; with an
  \code{elevation}, its \code{climb} and \code{descent}; with \code{closest}, whether it
  \code{reached} a goal; and on a raster, its \code{line}.

  If there is no route, it is an error of the class \code{lowroad_no_route}.
}
\examples{
rooms <- rbind(c(1, 9, 1), c(2, 9, 3), c(1, 1, 1))
route <- lr_solve(rooms)
route$total
rooms[route$cells]

# Over a volcano, in minutes, where each 10 per cent of climb takes half as long again.
lr_solve(5, unit = "km/h", elevation = volcano, cell_size = 10,
         slope = function(s) 1 + 5 * max(s, 0))$total
}
