add_library(lowroad_r MODULE calls.cpp inputs.cpp results.cpp)
lowroad_configure(lowroad_r)
set_target_properties(lowroad_r PROPERTIES OUTPUT_NAME lowroad PREFIX "" SUFFIX "${LOWROAD_R_SUFFIX}"
                                           UNITY_BUILD ${LOWROAD_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(lowroad_r SYSTEM PRIVATE ${LOWROAD_R_HEADERS} ${LOWROAD_CPP11}/include)
separate_arguments(libraries UNIX_COMMAND "${LOWROAD_R_LINK}")
target_link_libraries(lowroad_r PRIVATE lowroad_job ${libraries})
