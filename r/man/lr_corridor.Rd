\name{lr_corridor}
\alias{lr_corridor}
\title{Least-cost corridor}
\description{Finds how much more the cheapest route through each cell costs than the best route.}
\usage{
lr_corridor(grid, from = NULL, to = NULL, ...)
}
\arguments{
  \item{grid}{Costs, as a matrix, a \code{SpatRaster} or a path. \code{NA} is a wall.}
  \item{from, to}{\code{c(row, col)}, or any other \link[=lowroad_options]{places}. By default, the top left and the bottom right.}
  \item{...}{Any \link[=lowroad_options]{options}, such as \code{within}.}
}
\value{
  A list of the \code{best} total and each cell's \code{excess}, as a matrix or a
  \code{SpatRaster} like the grid. If there is no route, it is an error of the class
  \code{lowroad_no_route}.
}
\examples{
lr_corridor(rbind(c(1, 9, 1), c(2, 9, 3), c(1, 1, 1)), within = 8)
}
