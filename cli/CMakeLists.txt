add_executable(lowroad_program
  batch_command.cpp
  check_command.cpp
  commands.cpp
  common_flags.cpp
  corridor_command.cpp
  end_flags.cpp
  field_command.cpp
  flags.cpp
  generate_command.cpp
  grid_flags.cpp
  grid_output.cpp
  info_command.cpp
  lanes_report.cpp
  lanes_command.cpp
  lanes_drawings.cpp
  lanes_report.cpp
  main.cpp
  progress.cpp
  rule_flags.cpp
  search_job.cpp
  signals.cpp
  solve_command.cpp
  sources.cpp
  values.cpp
)
lowroad_configure(lowroad_program)
set_target_properties(lowroad_program PROPERTIES OUTPUT_NAME lowroad
                                                 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(flags.cpp PROPERTIES COMPILE_DEFINITIONS LOWROAD_VERSION="${PROJECT_VERSION}")
target_link_libraries(lowroad_program PRIVATE lowroad_generate lowroad_io lowroad_render CLI11::CLI11
                                              nlohmann_json::nlohmann_json)
if(TARGET lowroad_gdal)
  add_dependencies(lowroad_program lowroad_gdal)
endif()

# Loading the shared C++ runtime takes longer than solving a 100 x 100 dungeon.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" LOWROAD_HAS_STATIC_RUNTIME)
  if(LOWROAD_HAS_STATIC_RUNTIME)
    target_link_options(lowroad_program PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()
