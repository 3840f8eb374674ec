# The tests themselves are in client/web/tests, beside the npm packages that they use.
get_property(has_page GLOBAL PROPERTY parlor_has_page)
foreach(name IN ITEMS competition crowd evening games lobby returning screen tournaments)
  if(has_page)
    add_test(NAME web-${name}
             COMMAND ${PROJECT_SOURCE_DIR}/tests/lan/isolated ${PROJECT_SOURCE_DIR}/client/web/tests/run
                     ${PROJECT_BINARY_DIR}/bin ${name}.test.ts)
  else()
    add_test(NAME web-${name} COMMAND sh -c "echo 'Skipped: built without Node.'; exit 77")
  endif()
  set_tests_properties(web-${name} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77 RESOURCE_LOCK chromium)
endforeach()

add_executable(sample-competition sample_competition.cpp)
target_link_libraries(sample-competition PRIVATE parlor_arena_page)
