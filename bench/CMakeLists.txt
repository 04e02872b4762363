find_package(benchmark REQUIRED)

# `./dev bench` runs every program here whose name ends in _bench.
add_executable(lanes_bench lanes_bench.cpp)
lowroad_configure(lanes_bench)
target_link_libraries(lanes_bench PRIVATE lowroad_generate benchmark::benchmark)
