# Everything but the sockets, so that tests can drive it on a clock of their own.
parlor_library(lobby
  log.cpp scheduler.cpp services.cpp settings.cpp
  files/csv.cpp files/leaderboard_file.cpp files/recent_writes.cpp files/save_reader.cpp
  files/save_writer.cpp files/standings.cpp
  lobby/browsers.cpp lobby/gate.cpp lobby/leaderboards.cpp lobby/lobby.cpp lobby/questions.cpp
  lobby/replays.cpp lobby/seating.cpp lobby/table_people.cpp lobby/table_play.cpp
  lobby/table_record.cpp lobby/tables.cpp
  match/engine.cpp match/match.cpp match/replayer.cpp
  store/database.cpp store/journal.cpp store/store.cpp)
target_link_libraries(parlor_lobby
  PUBLIC parlor_platform parlor_protocol SQLiteCpp PkgConfig::sqlite fmt::fmt
  PRIVATE csv spdlog::spdlog)

parlor_program(parlor-server
  main.cpp serve.cpp status.cpp
  net/beacon.cpp net/bot_processes.cpp net/connection.cpp net/event_loop.cpp net/listener.cpp)
target_link_libraries(parlor-server PRIVATE parlor_lobby)
