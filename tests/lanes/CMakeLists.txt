lowroad_test(lanes_test SOURCES brute_force_test.cpp track_test.cpp LIBRARIES lowroad_generate)
