lowroad_test(io_test
  SOURCES commands_test.cpp grid_builder_test.cpp header_formats_test.cpp json_test.cpp library_test.cpp
          messages_test.cpp numbers_test.cpp table_reader_test.cpp tables_test.cpp
          terrain_tables_test.cpp text_grid_test.cpp
  LIBRARIES lowroad_job)
find_package(GDAL QUIET)
if(GDAL_FOUND)
  lowroad_test(gdal_host_test SOURCES gdal_host_test.cpp writing_test.cpp LIBRARIES lowroad_job GDAL::GDAL)
endif()
