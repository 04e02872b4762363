if(NOT WIN32)
  lowroad_test(platform_test SOURCES control_groups_test.cpp signals_test.cpp LIBRARIES lowroad)
endif()
