find_package(Catch2 REQUIRED)

# Tests spend their time in the product, and Catch2's macros are slow to optimise.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

parlor_library(test_support
  support/league.cpp support/peer.cpp support/players.cpp support/sandbox.cpp)
target_link_libraries(parlor_test_support PUBLIC parlor_platform parlor_protocol)
target_compile_definitions(parlor_test_support PRIVATE
  PARLOR_BIN_DIR="${PROJECT_BINARY_DIR}/bin" PARLOR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

parlor_library(test_main support/main.cpp)
target_link_libraries(parlor_test_main PUBLIC Catch2::Catch2)
target_compile_definitions(parlor_test_main PUBLIC PARLOR_CATCH_VERSION=${Catch2_VERSION_MAJOR})

# parlor_test(NAME [ISOLATED] SOURCES file... [LIBRARIES target...] [PROGRAMS target...]
#             [MAY_SKIP tag...])
# makes NAME-tests. An isolated one runs in namespaces of its own. The tests of each MAY_SKIP tag
# run apart, as NAME-tag, so that ctest shows what was skipped.
function(parlor_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test ISOLATED "" "SOURCES;LIBRARIES;PROGRAMS;MAY_SKIP")
  add_executable(${name}-tests ${test_SOURCES})
  target_link_libraries(${name}-tests PRIVATE parlor_test_main parlor_test_support ${test_LIBRARIES})
  if(test_PROGRAMS)
    add_dependencies(${name}-tests ${test_PROGRAMS})
  endif()
  if(test_ISOLATED)
    set(wrapper ${PROJECT_SOURCE_DIR}/tests/lan/isolated)
  endif()
  set(runs ${name})
  set(the_rest "")
  foreach(tag IN LISTS test_MAY_SKIP)
    add_test(NAME ${name}-${tag} COMMAND ${wrapper} $<TARGET_FILE:${name}-tests> "[${tag}]")
    list(APPEND runs ${name}-${tag})
    string(APPEND the_rest "~[${tag}]")
  endforeach()
  add_test(NAME ${name} COMMAND ${wrapper} $<TARGET_FILE:${name}-tests> ${the_rest})
  set_tests_properties(${runs} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77)
endfunction()

get_property(all_programs GLOBAL PROPERTY parlor_programs)
add_subdirectory(lan)
add_subdirectory(end_to_end)
add_subdirectory(tui)
add_subdirectory(web)
add_subdirectory(server)
add_subdirectory(bot)
add_subdirectory(tankwar)
add_subdirectory(protocol)
add_subdirectory(games)
add_subdirectory(fuzz)
add_subdirectory(bench)
