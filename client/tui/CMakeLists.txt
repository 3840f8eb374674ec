parlor_library(tui
  draw/canvas.cpp draw/glyphs.cpp draw/pixels.cpp
  widgets/chat_field.cpp widgets/chrome.cpp widgets/form.cpp widgets/game_tabs.cpp widgets/key.cpp
  widgets/list.cpp widgets/text_field.cpp
  app/app.cpp app/dialog.cpp app/profile.cpp
  games/kits.cpp games/play_status.cpp
  games/chutes/kit.cpp games/chutes/picture.cpp games/chutes/routes.cpp games/chutes/view.cpp
  games/tankwar/arena.cpp games/tankwar/kit.cpp games/tankwar/steering.cpp games/tankwar/view.cpp
  games/zapper/field.cpp games/zapper/kit.cpp games/zapper/view.cpp
  model/local_players.cpp model/local_players_pause.cpp model/playback.cpp model/replay_source.cpp
  model/roster_feed.cpp model/server_visit.cpp model/table_mirror.cpp model/tournament_mirror.cpp
  screens/approval.cpp screens/connect.cpp screens/files.cpp screens/guest_list.cpp
  screens/history.cpp screens/invitation.cpp screens/leaderboard.cpp screens/lobby.cpp
  screens/lobby_hosting.cpp screens/lobby_invitations.cpp screens/lobby_people.cpp
  screens/lobby_tables.cpp screens/menu.cpp screens/people.cpp screens/player.cpp screens/replay.cpp
  screens/saves.cpp screens/seat_offer.cpp screens/setup.cpp screens/sign_in.cpp screens/table.cpp
  screens/table_dialogs.cpp screens/table_terms.cpp screens/tournament.cpp
  screens/tournament_form.cpp screens/tournament_lists.cpp screens/tournament_picture.cpp
  screens/tournament_standings.cpp screens/waiting_room.cpp
  terminal/event_loop.cpp terminal/input_decoder.cpp terminal/terminal.cpp)
target_link_libraries(parlor_tui
  PUBLIC parlor_net
  PRIVATE PkgConfig::ncurses PkgConfig::utf8proc)
set_target_properties(parlor_tui PROPERTIES UNITY_BUILD_BATCH_SIZE 22)
parlor_build_quickly(parlor_tui)
# ncurses takes many common words for itself.
set_source_files_properties(terminal/terminal.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

parlor_program(parlor main.cpp)
target_link_libraries(parlor PRIVATE parlor_tui)
