find_package(Threads REQUIRED)

# Highway's headers alone: loading its library would triple the program's start-up time.
find_path(LOWROAD_HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
add_library(lowroad_highway INTERFACE)
target_include_directories(lowroad_highway SYSTEM INTERFACE ${LOWROAD_HIGHWAY_INCLUDE_DIR})
