include(CMakePackageConfigHelpers)

# A wheel takes the program, and leaves the C++ library out. Its notices are in its metadata.
if(SKBUILD)
  set(prefix ${SKBUILD_DATA_DIR}/)
  set(programs ${SKBUILD_SCRIPTS_DIR})
else()
  set(prefix "")
  set(programs ${CMAKE_INSTALL_BINDIR})
  set(package ${CMAKE_INSTALL_LIBDIR}/cmake/lowroad)
  install(TARGETS lowroad EXPORT lowroad-targets)
  install(DIRECTORY include/lowroad TYPE INCLUDE)
  install(EXPORT lowroad-targets NAMESPACE lowroad:: DESTINATION ${package})
  # Every release keeps what the earlier ones offered.
  write_basic_package_version_file(lowroad-config-version.cmake COMPATIBILITY AnyNewerVersion)
  install(FILES cmake/lowroad-config.cmake ${PROJECT_BINARY_DIR}/lowroad-config-version.cmake
          DESTINATION ${package})
  install(FILES ${LOWROAD_NOTICES} TYPE DOC)
endif()

if(LOWROAD_PROGRAM)
  install(TARGETS lowroad_program RUNTIME DESTINATION ${programs})
  install(FILES cli/lowroad.1 DESTINATION ${prefix}${CMAKE_INSTALL_MANDIR}/man1)
endif()
