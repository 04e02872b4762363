lowroad_test(platform_test SOURCES limits_test.cpp LIBRARIES lowroad)
