pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)

parlor_library(test_terminal terminal.cpp)
target_link_libraries(parlor_test_terminal PUBLIC parlor_test_support PRIVATE PkgConfig::vterm)

parlor_test(tui
  SOURCES client_test.cpp connection_test.cpp crowd_test.cpp draw_test.cpp games_test.cpp input_test.cpp
    keyboard_test.cpp lists_test.cpp lobby_test.cpp
    menus_test.cpp pause_test.cpp screens_test.cpp sign_in_test.cpp stray_keys_test.cpp table_test.cpp
    tournament_test.cpp views_test.cpp
  LIBRARIES parlor_tui parlor_test_terminal
  PROGRAMS parlor parlor-server parlor-bot)
