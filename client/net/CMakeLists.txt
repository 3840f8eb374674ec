parlor_library(net connection.cpp discovery.cpp local_server.cpp)
target_link_libraries(parlor_net PUBLIC parlor_platform parlor_protocol)
