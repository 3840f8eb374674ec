parlor_library(test_world world.cpp)
target_link_libraries(parlor_test_world PUBLIC parlor_lobby parlor_test_support)

parlor_test(server
  SOURCES admin_test.cpp names_test.cpp
          clock_test.cpp crowd_test.cpp fixtures_maker.cpp fixtures_test.cpp
          leaderboard_test.cpp lobby_test.cpp match_test.cpp migration_test.cpp
          private_test.cpp ratings_test.cpp recovery_test.cpp results_test.cpp
          save_test.cpp seal_test.cpp simulation_test.cpp table_bots_test.cpp
  LIBRARIES parlor_test_world
  PROGRAMS parlor-server)

parlor_test(leaderboard
  SOURCES club.cpp disk_hooks.cpp leaderboard_file_test.cpp leaderboard_model_test.cpp
  LIBRARIES parlor_lobby ${CMAKE_DL_LIBS})

parlor_test(tournament
  SOURCES common_room_test.cpp schedule_test.cpp tournament_program_test.cpp tournament_test.cpp
  LIBRARIES parlor_test_world
  PROGRAMS parlor-bot parlor-server)
