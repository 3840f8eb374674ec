parlor_test(bot
  SOURCES arena_test.cpp chutes_test.cpp conversation_test.cpp hired_test.cpp key_test.cpp
          program_test.cpp tankwar_chart_test.cpp tankwar_crowd_test.cpp tankwar_ending_test.cpp tankwar_test.cpp zapper_test.cpp
          competition_test.cpp referee_test.cpp
  LIBRARIES parlor_bot_commands
  PROGRAMS parlor-bot parlor-server)

# Built as a pupil would build it, without our options.
add_executable(example-bot ${PROJECT_SOURCE_DIR}/docs/examples/bot.cpp)
target_link_libraries(example-bot PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(example-bot PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} EXPORT_COMPILE_COMMANDS OFF)
parlor_test(examples SOURCES examples_test.cpp PROGRAMS example-bot parlor-bot parlor-server)
target_compile_definitions(examples-tests PRIVATE EXAMPLE_BOT="$<TARGET_FILE:example-bot>")
