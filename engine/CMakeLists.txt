parlor_library(engine engine.cpp places.cpp scoreboard.cpp)
target_link_libraries(parlor_engine PUBLIC parlor_protocol)
