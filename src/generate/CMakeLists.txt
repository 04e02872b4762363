add_library(lowroad_generate STATIC generate.cpp text.cpp)
lowroad_configure(lowroad_generate)
target_link_libraries(lowroad_generate PUBLIC lowroad)
