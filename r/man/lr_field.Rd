\name{lr_field}
\alias{lr_field}
\title{Cost distance, travel time and isochrones}
\description{Finds the cheapest total from any source to every cell.}
\usage{
lr_field(grid, from = NULL, ..., catchments = FALSE)
}
\arguments{
  \item{grid}{Costs, as a matrix, a \code{SpatRaster} or a path. \code{NA} is a wall.}
  \item{from}{The sources: \code{c(row, col)}, or any other \link[=lowroad_options]{places}. By default, the top left.}
  \item{...}{Any \link[=lowroad_options]{options}, such as \code{max_cost}, \code{toward}, \code{zones} or \code{nearest}.}
  \item{catchments}{Whether to trace a polygon round the cells that are nearest to each source.}
}
\value{
  The totals, as a matrix or a \code{SpatRaster} like the grid, with \code{NA} where there is no
  route. If more is asked for, a list of the \code{totals} and those parts: the grids
  \code{nearest} and \code{directions}, and the polygons \code{zones} and \code{catchments}.
}
\examples{
rooms <- rbind(c(1, 9, 1), c(2, NA, 3), c(1, 1, 1))
lr_field(rooms, c(1, 1))
lr_field(rooms, rbind(c(1, 1), c(3, 3)), nearest = TRUE)
}
