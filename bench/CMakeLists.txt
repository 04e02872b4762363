find_package(benchmark REQUIRED)

# `./dev bench` runs every program here whose name ends in _bench.
add_executable(lanes_bench lanes_bench.cpp)
lowroad_configure(lanes_bench)
target_link_libraries(lanes_bench PRIVATE lowroad_generate benchmark::benchmark)

add_library(lowroad_contest STATIC contest.cpp)
lowroad_configure(lowroad_contest)
target_link_libraries(lowroad_contest PUBLIC lowroad_generate benchmark::benchmark)

add_executable(search_bench search_bench.cpp)
lowroad_configure(search_bench)
target_link_libraries(search_bench PRIVATE lowroad_contest)

add_executable(queries_bench queries_bench.cpp plain_a_star.cpp)
lowroad_configure(queries_bench)
target_link_libraries(queries_bench PRIVATE lowroad_contest lowroad_io)
if(TARGET lowroad_gdal)
  # One of the public maps is a GeoTIFF, and the plug-in is looked for beside the running program.
  add_custom_command(TARGET queries_bench POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:lowroad_gdal> $<TARGET_FILE_DIR:queries_bench>)
endif()
