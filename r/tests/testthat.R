library(testthat)
library(lowroad)

test_check("lowroad")
