\name{lr_links}
\alias{lr_links}
\title{Links between many places, and cost matrices}
\description{Finds the cheapest routes among places, or from each of them to each target.}
\usage{
lr_links(grid, places, targets = NULL, ..., matrix = FALSE)
}
\arguments{
  \item{grid}{Costs, as a matrix, a \code{SpatRaster} or a path. \code{NA} is a wall.}
  \item{places, targets}{Any \link[=lowroad_options]{places}. Without targets, the places are linked to each other.}
  \item{...}{Any \link[=lowroad_options]{options}, such as \code{pairs}, \code{mosaic} or \code{density}.}
  \item{matrix}{Whether to give a cost matrix in place of the routes, which is quicker.}
}
\value{
  A row for each link, with \code{from}, \code{to}, \code{total}, \code{length} and
  \code{straight}. On a raster these are lines; on a matrix, a data frame with a list of
  \code{cells}. A link with no route has an infinite total.

  A cost matrix has a row for each place and a column for each target, named by their ids. It holds
  \code{Inf} where there is no route, \code{NA} for a pair that was not linked, and 0 from a place
  to itself.

  With \code{mosaic = TRUE} or \code{density = TRUE}, a list of the \code{links} or the
  \code{matrix}, and those grids.
}
\examples{
towns <- data.frame(id = c("Ash", "Elm", "Oak"), row = c(1, 40, 87), col = c(1, 61, 10))
lr_links(volcano, towns, matrix = TRUE)
lr_links(volcano, towns, pairs = "tree")[c("from", "to", "total")]
}
