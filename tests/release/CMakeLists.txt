lowroad_test(release_test SOURCES 0.1/api_test.cpp 0.2/api_test.cpp LIBRARIES lowroad)
