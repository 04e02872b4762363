add_library(lowroad_kernels OBJECT
  kernel.cpp lanes_bytes.cpp lanes_load.cpp lanes_manholes.cpp lanes_sweep.cpp survey.cpp tiles.cpp widest_gap.cpp)
lowroad_configure(lowroad_kernels)
target_link_libraries(lowroad_kernels PRIVATE lowroad_highway)
# Nothing reads the floating-point flags, and keeping them stops comparisons from being vectorised.
target_compile_options(lowroad_kernels PRIVATE -fno-trapping-math)

# Highway marks its NEON code "+crypto", and GCC will not inline that into the implicit constructor
# of a type that holds a vector unless the whole file has it too. No such instruction is emitted.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  target_compile_options(lowroad_kernels PRIVATE -march=armv8-a+crypto)
endif()
