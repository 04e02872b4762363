# Every way to price a step; SomeName is in some_name.hpp. The first that the rules ask for is taken.
set(LOWROAD_PRICES
  Length
  Entered
  Left
)
