\name{lowroad_options}
\alias{lowroad_options}
\alias{lowroad}
\alias{lowroad-package}
\title{Grids, places and options}
\description{
  What \code{\link{lr_solve}}, \code{\link{lr_field}}, \code{\link{lr_corridor}},
  \code{\link{lr_links}} and \code{\link{lr_coverage}} share. Each option is a flag of the
  \command{lowroad} program, with \code{_} for \code{-}, and has the same default.
  \code{vignette("lowroad")} is a tour.
}
\section{Grids}{
  A grid is a matrix, a \code{SpatRaster} of one layer, or the path of a raster. Each cell holds a
  cost of 0 or more, a speed if \code{unit} is given, or a class if \code{costs} is.
  \code{NA} is a wall.

  A matrix has no cell size, so by default a route takes 4 moves and pays for each of its cells.
  On a raster it takes 8, and each step costs its length times the mean of its two cells. In
  longitude and latitude, lengths are metres on the ellipsoid.

  A \code{SpatRaster} is read into memory. For one that does not fit, give its path, and a path
  as \code{output}.
}
\section{Places}{
  \tabular{ll}{
    \code{c(row, col)} \tab A cell, counted from 1 \cr
    A matrix of two columns \tab Cells, or points if its columns are named \code{x} and \code{y},
      or \code{lon} and \code{lat} \cr
    A data frame \tab The same, with an \code{id} column and others \cr
    \code{sf} or \code{SpatVector} \tab Points, lines or polygons, in any coordinate system \cr
    A \code{SpatRaster}, or a wider matrix \tab The id of the place at each cell, or \code{NA} \cr
    Text \tab A path; or for an end, \code{"top"}, \code{"bottom"}, \code{"left"} or \code{"right"}
  }
  Rows and columns count from 1 in tables that are read, files too, and in messages. A route that
  is written to a text, CSV or JSON file counts from 0, as those formats say.
}
\section{Other values}{
  \tabular{ll}{
    \code{costs} \tab A data frame, or a vector such as \code{c("1" = 5, "2" = NA)} \cr
    \code{burn} \tab \code{list(roads, 60)}, \code{list(rivers, "wall")},
      \code{list(roads, "speed")}, or a list of those \cr
    \code{portals}, \code{by} \tab A table or shapes, or \code{list(shapes, "column")} \cr
    \code{cell_size} \tab One number, or \code{c(height, width)}, the reverse of \code{terra::res} \cr
    \code{flow} \tab \code{list(u, v)} of grids or numbers, or a \code{SpatRaster} of two layers \cr
    \code{slope} \tab A name, a data frame or a function, as below \cr
    An option that writes a file \tab A path, or \code{TRUE} to have that part returned
  }
  Lines and polygons come back as \code{sf} if any argument was, and otherwise as a
  \code{SpatVector}. They have no heights.
}
\section{A slope function}{
  It takes one slope, the rise over the run, and gives the factor by which that multiplies a step's
  cost. So for a speed, return the level speed divided by the speed on that slope. \code{Inf} or
  \code{NA} forbids a slope, and all steeper ones must then be forbidden too.

  The function is tabulated before the search: at each thousandth from -2 to 2, and in steps of
  1\% out to 1000 each way. The factor is linear between those slopes, and steeper steps are
  forbidden.
}
\section{Warnings and errors}{
  A note on how an input was read is a warning of the class \code{lowroad_note}. Bad input is an
  error of the class \code{lowroad_error}, which is also a \code{lowroad_no_route} if the input was
  good and there is no route. An interrupt stops a search.
}
\section{The options}{
  These are the program's own descriptions. Where one says file, R's objects will do, as above. One
  that is repeatable takes a list.

  \Sexpr[stage=install,results=rd]{lowroad:::options_rd()}
}
