add_executable(parlor-bench classroom.cpp client.cpp crowd.cpp gatherings.cpp main.cpp
  pairing.cpp play.cpp ratings.cpp sign_ins.cpp soak.cpp storage.cpp)
target_link_libraries(parlor-bench PRIVATE parlor_lobby parlor_test_terminal)
target_compile_options(parlor-bench PRIVATE -O1)
add_dependencies(parlor-bench ${all_programs})
