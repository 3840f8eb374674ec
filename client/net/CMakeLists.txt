parlor_library(net connection.cpp device.cpp dialer.cpp discovery.cpp handshake.cpp local_server.cpp server_process.cpp)
target_link_libraries(parlor_net PUBLIC parlor_platform parlor_protocol)
