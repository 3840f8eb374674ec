# What the arena shares with the tankwar command.
parlor_library(script interrupt.cpp)
