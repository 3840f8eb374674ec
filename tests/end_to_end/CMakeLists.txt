parlor_test(end-to-end
  SOURCES hostile_test.cpp kill_test.cpp server_test.cpp
  LIBRARIES parlor_lobby
  PROGRAMS ${all_programs}
  MAY_SKIP threads faketime memory)
