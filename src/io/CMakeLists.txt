find_package(PNG REQUIRED)
find_package(fmt REQUIRED)

add_library(lowroad_io STATIC
  draft.cpp
  failure.cpp
  input.cpp
  limits.cpp
  output.cpp
  png_writer.cpp
  text_input.cpp
  track_forms.cpp
  track_reader.cpp
  track_tokens.cpp
  utf8.cpp
)
lowroad_configure(lowroad_io)
target_link_libraries(lowroad_io PUBLIC lowroad fmt::fmt-header-only PRIVATE PNG::PNG ${CMAKE_DL_LIBS})
