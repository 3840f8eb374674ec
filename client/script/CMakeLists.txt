# What the arena shares with the tankwar command: both drive a table from top to bottom.
parlor_library(script interrupt.cpp mailbox.cpp)
target_link_libraries(parlor_script PUBLIC parlor_net)
