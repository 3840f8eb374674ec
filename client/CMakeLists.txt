add_subdirectory(net)
add_subdirectory(bot)
