parlor_test(end-to-end
  SOURCES commands_test.cpp file_faults_test.cpp flags_test.cpp hostile_test.cpp kill_test.cpp
          server_test.cpp storage_test.cpp web_test.cpp tls_test.cpp
  LIBRARIES parlor_lobby parlor_test_terminal
  PROGRAMS ${all_programs} failing_open shared_folder
  MAY_SKIP threads faketime memory preload)

# Libraries that tests preload into a server.
add_library(failing_open MODULE failing_open.cpp)
add_library(shared_folder MODULE shared_folder.cpp)
target_compile_definitions(end-to-end-tests PRIVATE
  FAILING_OPEN_LIBRARY="$<TARGET_FILE:failing_open>"
  SHARED_FOLDER_LIBRARY="$<TARGET_FILE:shared_folder>")
