add_library(lowroad_lanes OBJECT cheapest_lanes.cpp three_lanes.cpp track.cpp trellis.cpp
                                 trellis_bytes.cpp trellis_route.cpp)
lowroad_configure(lowroad_lanes)
