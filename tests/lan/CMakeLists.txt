parlor_test(lan ISOLATED
  SOURCES capture_test.cpp classroom_test.cpp disk_test.cpp evening_test.cpp
          hosting_test.cpp invitation_test.cpp lan.cpp network_test.cpp people_test.cpp
  LIBRARIES parlor_net parlor_test_terminal
  PROGRAMS ${all_programs})
