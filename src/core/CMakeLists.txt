add_library(lowroad_core OBJECT grid.cpp ground.cpp pages.cpp rules.cpp steps.cpp threads.cpp
                                walls.cpp words.cpp)
lowroad_configure(lowroad_core)
