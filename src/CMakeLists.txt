include(graph/prices/list.cmake)
lowroad_list_prices(${PROJECT_BINARY_DIR}/generated ${LOWROAD_PRICES})

# The installed library is these parts' objects in one archive.
lowroad_part(lowroad_kernels OBJECT kernels kernels/tiles kernels/tracks)
lowroad_part(lowroad_queue OBJECT search/methods search/queue)
lowroad_part(lowroad_hierarchy OBJECT search/hierarchy)
lowroad_part(lowroad_search OBJECT search search/any_angle search/blocks search/common search/tiles analysis analysis/blocks
             analysis/coverage analysis/links analysis/live)
lowroad_part(lowroad_base OBJECT platform platform/${LOWROAD_SYSTEM} graph graph/any_angle tracks)
# A part of its own, so that only a program that calls it needs GeographicLib.
lowroad_part(lowroad_globe OBJECT globe)
foreach(part kernels queue hierarchy search base globe)
  target_sources(lowroad PRIVATE $<TARGET_OBJECTS:lowroad_${part}>)
endforeach()
target_link_libraries(lowroad_globe PRIVATE lowroad_geographiclib)
target_link_libraries(lowroad PRIVATE $<BUILD_INTERFACE:lowroad_geographiclib>)
target_sources(lowroad PRIVATE $<$<TARGET_EXISTS:lowroad_geodesics>:$<TARGET_OBJECTS:lowroad_geodesics>>)

# Highway includes a kernel's source once for each instruction set, so each is compiled alone.
set_target_properties(lowroad_kernels PROPERTIES UNITY_BUILD OFF)
target_link_libraries(lowroad_kernels PRIVATE lowroad_highway)
# Nothing reads the floating-point flags, and keeping them stops comparisons from being vectorised.
target_compile_options(lowroad_kernels PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-trapping-math>)

# Highway's NEON code asks for "+crypto", and compilers will not inline it into code without that.
# No such instruction is emitted. Apple's processors all have it.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$" AND NOT APPLE AND NOT MSVC)
  target_compile_options(lowroad_kernels PRIVATE -march=armv8-a+crypto)
endif()

set(patterns src cli python web qgis r/src)
list(TRANSFORM patterns REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.?pp")
file(GLOB_RECURSE layered CONFIGURE_DEPENDS ${patterns})
add_custom_command(OUTPUT layers-checked COMMENT "Checking the layers"
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake
  COMMAND ${CMAKE_COMMAND} -E touch layers-checked
  DEPENDS ${layered} layers.cmake ${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake)
add_custom_target(lowroad_layers DEPENDS layers-checked)
add_dependencies(lowroad lowroad_layers)

lowroad_part(lowroad_generate STATIC generate)
set_target_properties(lowroad_generate PROPERTIES EXCLUDE_FROM_ALL ON)
target_link_libraries(lowroad_generate PUBLIC lowroad)
if(NOT LOWROAD_HAS_FRONT_END)
  return()
endif()

if(EMSCRIPTEN)
  set(borrowed_from_posix platform/files/posix)
endif()
lowroad_part(lowroad_io STATIC base platform/files platform/files/${LOWROAD_SYSTEM}
             ${borrowed_from_posix} io/common io/geo io/grid io/grid/ros io/grid/tiled io/tables io/text io/tracks io/write)
target_link_libraries(lowroad_io PUBLIC lowroad lowroad_fmt lowroad_rapidjson
                      PRIVATE lowroad_expat lowroad_decimals lowroad_deflate lowroad_yaml lowroad_png lowroad_zstd ${CMAKE_DL_LIBS})
# On this file alone, so that a compiler cache serves the rest to builds with and without it.
set_source_files_properties(io/write/deflating.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_DEFINITIONS "${LOWROAD_DEFLATE_DEFINITIONS}")
# Parts of their own only so that they compile beside the rest.
lowroad_part(lowroad_gdal OBJECT io/gdal)
lowroad_part(lowroad_render OBJECT render)
target_link_libraries(lowroad_gdal PRIVATE lowroad_fmt)
target_link_libraries(lowroad_render PRIVATE lowroad_fmt lowroad_font)
foreach(part gdal render font)
  target_sources(lowroad_io PRIVATE $<TARGET_OBJECTS:lowroad_${part}>)
endforeach()
lowroad_part(lowroad_job STATIC job job/commands job/options job/results)
target_link_libraries(lowroad_job PUBLIC lowroad_io)
# It spends its time in what it calls, so more would only slow the build.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_compile_options(lowroad_job PRIVATE $<$<CONFIG:Release>:-O2>)
endif()
