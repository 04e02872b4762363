add_library(lowroad_core OBJECT grid.cpp pages.cpp rules.cpp walls.cpp words.cpp)
lowroad_configure(lowroad_core)
