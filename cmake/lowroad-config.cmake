include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/lowroad-targets.cmake)

# Only `geodesic_lengths` needs it, so a program without that call builds where it is missing.
find_library(LOWROAD_GEOGRAPHICLIB_LIBRARY NAMES libGeographicLib.a GeographicLib Geographic)
if(LOWROAD_GEOGRAPHICLIB_LIBRARY)
  target_link_libraries(lowroad::lowroad INTERFACE ${LOWROAD_GEOGRAPHICLIB_LIBRARY})
  target_link_options(lowroad::lowroad INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs=libGeographicLib.a>)
endif()
