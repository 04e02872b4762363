add_executable(write_schema write_schema.cpp)
lowroad_configure(write_schema)
target_compile_definitions(write_schema PRIVATE LOWROAD_VERSION="${PROJECT_VERSION}")
target_link_libraries(write_schema PRIVATE lowroad_job)
