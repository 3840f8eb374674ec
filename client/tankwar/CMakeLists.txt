parlor_program(tankwar main.cpp drawing.cpp mailbox.cpp prompter.cpp remote_game.cpp)
target_link_libraries(tankwar PRIVATE parlor_net parlor_script)
