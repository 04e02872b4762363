lowroad_test(track_test SOURCES brute_force_test.cpp track_test.cpp LIBRARIES lowroad_generate)
if(LOWROAD_PROGRAM)
  lowroad_test(track_reader_test SOURCES track_reader_test.cpp LIBRARIES lowroad_generate lowroad_io)
endif()
