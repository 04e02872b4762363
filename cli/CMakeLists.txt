find_package(CLI11 REQUIRED)

add_executable(lowroad_program
  commands.cpp
  common_flags.cpp
  flags.cpp
  main.cpp
  signals.cpp
  values.cpp
)
lowroad_configure(lowroad_program)
set_target_properties(lowroad_program PROPERTIES OUTPUT_NAME lowroad
                                                 RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(flags.cpp PROPERTIES COMPILE_DEFINITIONS LOWROAD_VERSION="${PROJECT_VERSION}")
target_link_libraries(lowroad_program PRIVATE lowroad_io lowroad_render CLI11::CLI11)

# Loading the shared C++ runtime takes longer than solving a 100 x 100 dungeon.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static-libstdc++;-static-libgcc" LOWROAD_HAS_STATIC_RUNTIME)
  if(LOWROAD_HAS_STATIC_RUNTIME)
    target_link_options(lowroad_program PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()
