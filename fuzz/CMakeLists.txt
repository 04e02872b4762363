# Each NAME_fuzz.cpp is a libFuzzer program. The fuzz preset instruments the code that they call.
add_custom_target(fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  lowroad_configure(${name})
  target_link_libraries(${name} PRIVATE lowroad_io)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()

target_sources(flag_words_fuzz PRIVATE ../web/engine/flag_words.cpp)
target_link_libraries(flag_words_fuzz PRIVATE lowroad_job)

find_package(ZLIB REQUIRED)
target_link_libraries(png_fuzz PRIVATE ZLIB::ZLIB)
