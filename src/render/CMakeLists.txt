# Needs only the library, so that the Python module can draw too.
add_library(lowroad_render STATIC
  overview.cpp
  palette.cpp
  picture.cpp
  route_text.cpp
  terminal.cpp
  track_image.cpp
  track_text.cpp
)
lowroad_configure(lowroad_render)
target_link_libraries(lowroad_render PUBLIC lowroad)
