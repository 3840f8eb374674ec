parlor_library(platform asio.cpp child.cpp command_line.cpp files.cpp lifeline.cpp system.cpp
  hex.cpp kept_program.cpp processes.cpp tls.cpp)
target_link_libraries(parlor_platform PUBLIC Boost::headers Threads::Threads 
  PRIVATE CLI11::CLI11 OpenSSL::SSL PkgConfig::sodium)
target_compile_definitions(parlor_platform
  PUBLIC BOOST_ASIO_SEPARATE_COMPILATION BOOST_ASIO_NO_DEPRECATED BOOST_ASIO_DISABLE_CO_AWAIT)
target_compile_definitions(parlor_platform PRIVATE $<$<BOOL:${PARLOR_STATIC}>:PARLOR_STATIC>)
# Flags are parsed once, so optimising CLI11 would only slow the build.
set_source_files_properties(command_line.cpp PROPERTIES
  COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS "PARLOR_VERSION=\"${PROJECT_VERSION}\"")
