lowroad_test(io_test
  SOURCES grid_builder_test.cpp header_formats_test.cpp messages_test.cpp tables_test.cpp
          text_grid_test.cpp
  LIBRARIES lowroad_io)
