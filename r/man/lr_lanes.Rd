\name{lr_lanes}
\alias{lr_lanes}
\title{Fewest lane changes}
\description{Finds the cheapest way along a track of lanes, past its manholes or over its costs.}
\usage{
lr_lanes(track, lanes = NULL, start = NULL, switch_cost = 1, adjacent = FALSE)
}
\arguments{
  \item{track}{For each point, the lane that has a manhole there, or 0. Or a matrix of costs with a
    row for each lane, where a forward move pays the cell that it enters, and \code{NA} is a wall.}
  \item{lanes}{How many there are. By default 3, or the matrix's rows.}
  \item{start}{The first lane, or \code{"any"}. By default the middle one.}
  \item{switch_cost}{The price of a jump.}
  \item{adjacent}{Whether a jump may only go to a neighbouring lane.}
}
\value{
  A list of the \code{total}, the \code{start} lane, and the \code{jumps}: a matrix of each one's
  \code{point} and the lanes \code{from} and \code{to}. Points and lanes count from 1.
  A blocked track is an error of the class \code{lowroad_no_route}.
}
\examples{
lr_lanes(c(0, 1, 2, 3, 0))
}
