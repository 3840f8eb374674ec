# Everything but the sockets, so that tests can drive it on a clock of their own.
parlor_library(lobby
  lobby.cpp lobby_requests.cpp log.cpp scheduler.cpp services.cpp settings.cpp
  people/administration.cpp people/admission.cpp people/answer_later.cpp people/names.cpp
  people/common_room.cpp people/page_feed.cpp
  people/new_devices.cpp people/people.cpp people/sanctions.cpp
  tables/absences.cpp tables/audience.cpp tables/host_requests.cpp tables/match.cpp
  tables/seat_requests.cpp tables/seating.cpp tables/table.cpp tables/table_bots.cpp
  tables/invitations.cpp tables/table_play.cpp tables/table_record.cpp tables/tables.cpp

  tournaments/schedule.cpp tournaments/swiss.cpp tournaments/tournament.cpp
  tournaments/tournament_games.cpp tournaments/tournament_record.cpp
  tournaments/tournament_report.cpp tournaments/tournament_store.cpp tournaments/tournaments.cpp

  records/leaderboard_file.cpp records/leaderboard_folder.cpp records/leaderboards.cpp records/standings.cpp

  records/history.cpp records/replayer.cpp records/replays.cpp records/results.cpp
  records/career.cpp records/rating_pages.cpp records/ratings.cpp records/result_wording.cpp
  records/solo_rounds.cpp records/tally.cpp
  saves/saved_games.cpp

  store/v1/convert.cpp store/v1/import_extra.cpp store/v1/ledger.cpp

  store/database.cpp store/journal.cpp store/migrations.cpp store/seal.cpp store/store.cpp)
target_link_libraries(parlor_lobby
  PUBLIC parlor_engine parlor_platform SQLiteCpp PkgConfig::sqlite)

# A batch of its own, so that Beast compiles beside the rest.
parlor_library(web_framing net/http.cpp net/web_framing.cpp)
target_link_libraries(parlor_web_framing PUBLIC parlor_platform parlor_protocol PRIVATE parlor_page)

parlor_program(parlor-server
  commands.cpp data_dir.cpp invitation.cpp main.cpp new_password.cpp owner_link.cpp reports.cpp
  serve.cpp tournament_command.cpp
  net/acceptor.cpp net/beacon.cpp net/bot_processes.cpp net/carrier.cpp
  net/connection.cpp net/event_loop.cpp
  net/lan_door.cpp net/listener.cpp)
target_link_libraries(parlor-server PRIVATE parlor_lobby parlor_page parlor_web_framing)
