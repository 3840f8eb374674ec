add_subdirectory(net)
add_subdirectory(bot)
add_subdirectory(tankwar)
add_subdirectory(tui)
