parlor_test(games
  SOURCES chutes_test.cpp places_test.cpp random_play_test.cpp rating_test.cpp tankwar_crowd_test.cpp tankwar_test.cpp zapper_test.cpp
  LIBRARIES parlor_engine)
