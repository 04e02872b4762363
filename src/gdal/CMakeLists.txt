option(LOWROAD_GDAL "Build the plug-in for GeoTIFF and other rasters, if GDAL is found" ON)
if(LOWROAD_GDAL)
  find_package(GDAL 3.2 QUIET)
endif()
if(NOT GDAL_FOUND)
  message(STATUS "Building without GDAL: lowroad will not read or write GeoTIFF")
  return()
endif()

add_library(lowroad_gdal MODULE offline.cpp plugin.cpp reading.cpp systems.cpp writing.cpp)
lowroad_configure(lowroad_gdal)
target_link_libraries(lowroad_gdal PRIVATE GDAL::GDAL)
set_target_properties(lowroad_gdal PROPERTIES PREFIX "" SUFFIX ".so" OUTPUT_NAME lowroad-gdal
                                              LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
