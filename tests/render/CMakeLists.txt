lowroad_test(render_test SOURCES picture_test.cpp LIBRARIES lowroad_io)
