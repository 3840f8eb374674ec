parlor_library(games random.cpp chutes/board.cpp chutes/rules.cpp tankwar/rules.cpp zapper/rules.cpp)
target_link_libraries(parlor_games PUBLIC PkgConfig::sodium)
