parlor_test(bot
  SOURCES arena_test.cpp chutes_test.cpp conversation_test.cpp hired_test.cpp key_test.cpp
          program_test.cpp tankwar_crowd_test.cpp tankwar_ending_test.cpp tankwar_test.cpp zapper_test.cpp
          competition_test.cpp
  LIBRARIES parlor_bot_commands
  PROGRAMS parlor-bot parlor-server)
