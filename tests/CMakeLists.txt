find_package(Catch2 REQUIRED)

# Tests spend their time in the product, and Catch2's macros are slow to optimise.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

parlor_library(test_support support/peer.cpp support/players.cpp support/sandbox.cpp)
target_link_libraries(parlor_test_support PUBLIC parlor_platform parlor_protocol fmt::fmt)
target_compile_definitions(parlor_test_support PRIVATE
  PARLOR_BIN_DIR="${PROJECT_BINARY_DIR}/bin" PARLOR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

parlor_library(test_main support/main.cpp)
target_link_libraries(parlor_test_main PUBLIC Catch2::Catch2)
target_compile_definitions(parlor_test_main PUBLIC PARLOR_CATCH_VERSION=${Catch2_VERSION_MAJOR})

# parlor_test(NAME [ISOLATED] SOURCES file... [LIBRARIES target...] [PROGRAMS target...])
# makes NAME-tests. An isolated one runs in namespaces of its own.
function(parlor_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test ISOLATED "" "SOURCES;LIBRARIES;PROGRAMS")
  add_executable(${name}-tests ${test_SOURCES})
  target_link_libraries(${name}-tests PRIVATE parlor_test_main parlor_test_support ${test_LIBRARIES})
  if(test_PROGRAMS)
    add_dependencies(${name}-tests ${test_PROGRAMS})
  endif()
  if(test_ISOLATED)
    set(wrapper ${PROJECT_SOURCE_DIR}/tests/lan/isolated)
  endif()
  add_test(NAME ${name} COMMAND ${wrapper} $<TARGET_FILE:${name}-tests>)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77)
endfunction()

parlor_test(games SOURCES
  games/chutes_test.cpp games/random_play_test.cpp games/tankwar_test.cpp games/zapper_test.cpp)
parlor_test(protocol
  SOURCES protocol/messages_test.cpp protocol/schema_test.cpp
  LIBRARIES nlohmann_json::nlohmann_json
  PROGRAMS parlor-server)

parlor_library(test_world server/world.cpp)
target_link_libraries(parlor_test_world PUBLIC parlor_lobby parlor_test_support)
parlor_test(server
  SOURCES server/fixtures_test.cpp server/leaderboard_test.cpp server/lobby_test.cpp server/match_test.cpp
          server/recovery_test.cpp server/save_test.cpp server/simulation_test.cpp
  LIBRARIES parlor_test_world)

get_property(all_programs GLOBAL PROPERTY parlor_programs)
parlor_test(end-to-end
  SOURCES end_to_end/hostile_test.cpp end_to_end/kill_test.cpp end_to_end/server_test.cpp
  LIBRARIES parlor_lobby
  PROGRAMS ${all_programs})
parlor_test(lan ISOLATED
  SOURCES lan/disk_test.cpp lan/lan.cpp lan/network_test.cpp
  PROGRAMS ${all_programs})

add_executable(parlor-bench bench/crowd.cpp bench/main.cpp bench/play.cpp bench/soak.cpp bench/storage.cpp)
target_link_libraries(parlor-bench PRIVATE parlor_test_support)
target_compile_options(parlor-bench PRIVATE -O1)
add_dependencies(parlor-bench ${all_programs})

add_subdirectory(bot)
add_subdirectory(tankwar)
add_subdirectory(fuzz)
add_subdirectory(tui)
