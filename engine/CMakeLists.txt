parlor_library(engine engine.cpp places.cpp rating.cpp scoreboard.cpp)
target_link_libraries(parlor_engine PUBLIC parlor_protocol)
