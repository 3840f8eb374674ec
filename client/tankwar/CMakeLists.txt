parlor_program(tankwar main.cpp drawing.cpp prompter.cpp remote_game.cpp)
target_link_libraries(tankwar PRIVATE parlor_script)
