add_library(lowroad_kernels OBJECT kernel.cpp)
lowroad_configure(lowroad_kernels)
target_link_libraries(lowroad_kernels PRIVATE lowroad_highway)
target_sources(lowroad_kernels PRIVATE lanes_bytes.cpp lanes_load.cpp lanes_sweep.cpp)
