find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_native NOMINSIZE NB_SUPPRESS_WARNINGS arrays.cpp blocks.cpp job.cpp module.cpp search.cpp solver.cpp track.cpp)
lowroad_configure(_native)
target_compile_definitions(_native PRIVATE LOWROAD_VERSION="${PROJECT_VERSION}")
target_link_libraries(_native PRIVATE lowroad_job)

if(SKBUILD)
  install(TARGETS _native LIBRARY DESTINATION lowroad)
  return()
endif()

# With this folder on PYTHONPATH, `import lowroad` works from the build tree.
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/lowroad)
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} lowroad/*.py)
foreach(module IN LISTS modules)
  configure_file(${module} ${module} COPYONLY)
endforeach()

# The C++ side of bench/call_overhead.py.
add_executable(time_solve EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/bench/time_solve.cpp)
lowroad_configure(time_solve)
target_link_libraries(time_solve PRIVATE lowroad)
