find_package(benchmark REQUIRED)

# `./dev bench` runs every program here whose name ends in _bench.
add_executable(lanes_bench lanes_bench.cpp)
lowroad_configure(lanes_bench)
target_link_libraries(lanes_bench PRIVATE lowroad_generate benchmark::benchmark)

add_executable(scaling_bench scaling_bench.cpp)
lowroad_configure(scaling_bench)
target_link_libraries(scaling_bench PRIVATE lowroad_generate benchmark::benchmark)

add_library(lowroad_contest STATIC contest.cpp)
lowroad_configure(lowroad_contest)
target_link_libraries(lowroad_contest PUBLIC lowroad_generate benchmark::benchmark)

add_executable(search_bench search_bench.cpp)
lowroad_configure(search_bench)
target_link_libraries(search_bench PRIVATE lowroad_contest)

add_executable(queries_bench queries_bench.cpp plain_a_star.cpp)
lowroad_configure(queries_bench)
target_link_libraries(queries_bench PRIVATE lowroad_contest lowroad_io)
