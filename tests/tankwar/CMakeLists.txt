parlor_test(tankwar SOURCES command_test.cpp PROGRAMS tankwar parlor-bot parlor-server)
