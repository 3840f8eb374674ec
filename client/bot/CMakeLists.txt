# The deciding part, which has no sockets.
parlor_library(bot
  conversation.cpp
  chutes/levels.cpp chutes/shared_solver.cpp chutes/solver.cpp
  tankwar/baselines.cpp tankwar/opponent_model.cpp tankwar/levels.cpp tankwar/planner.cpp
  tankwar/position.cpp tankwar/safety.cpp tankwar/ending.cpp tankwar/searchers.cpp
  tankwar/chart.cpp tankwar/hunter.cpp tankwar/crowd.cpp tankwar/crowd_planner.cpp
  zapper/levels.cpp)
target_link_libraries(parlor_bot PUBLIC parlor_protocol)

parlor_library(bot_commands
  arena/contestant.cpp arena/program_output.cpp arena/seat_socket.cpp
  play_command.cpp connected_bot.cpp hired_seats.cpp
  arena/arena_command.cpp arena/bout.cpp arena/entrant.cpp arena/referee.cpp arena/report.cpp
  arena/stats.cpp
  arena/archive.cpp arena/contest.cpp arena/entries.cpp arena/publish.cpp arena/schedule.cpp
  arena/sequential_test.cpp arena/standings_text.cpp arena/tally.cpp)
target_link_libraries(parlor_bot_commands PUBLIC parlor_bot parlor_engine parlor_net parlor_script)

parlor_program(parlor-bot main.cpp)
target_link_libraries(parlor-bot PRIVATE parlor_bot_commands)

# client/web makes the bundle.
parlor_library(arena_page arena/page.cpp)
target_link_libraries(parlor_arena_page
  PUBLIC parlor_protocol
  PRIVATE parlor_arena_bundle Boost::headers PkgConfig::sodium)
target_link_libraries(parlor_bot_commands PUBLIC parlor_arena_page)
parlor_build_quickly(parlor_bot_commands parlor_arena_page)
