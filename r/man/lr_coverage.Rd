\name{lr_coverage}
\alias{lr_coverage}
\title{People within reach of places}
\description{Counts the people within each of some totals of their nearest place, or whom the places can serve.}
\usage{
lr_coverage(grid, places, population, zones, ..., shapes = FALSE)
}
\arguments{
  \item{grid}{Costs, as a matrix, a \code{SpatRaster} or a path. \code{NA} is a wall.}
  \item{places}{Any \link[=lowroad_options]{places}, such as clinics.}
  \item{population}{A grid of the people in each cell. A raster may have other cells than \code{grid}.}
  \item{zones}{The totals to count up to, such as \code{c(30, 60, 120)}.}
  \item{...}{Any \link[=lowroad_options]{options}, such as \code{by}, \code{capacity} or \code{unserved}.}
  \item{shapes}{Whether each row has its catchment or its area.}
}
\value{
  A data frame with \code{id}, \code{population}, \code{within_30} and so on, for each place, or with
  \code{by} each area, and last for \code{"all"}. With \code{capacity}, its columns are \code{id},
  \code{capacity}, \code{served} and \code{reach}.

  With \code{unserved = TRUE}, a list of that \code{coverage} and the grid \code{unserved}.
}
\examples{
ground <- matrix(1, 20, 30)
people <- matrix(10, 20, 30)
clinics <- data.frame(id = c("north", "south"), row = c(3, 18), col = c(5, 22))
lr_coverage(ground, clinics, people, zones = c(5, 15))
}
