cmake_minimum_required(VERSION 4.4)
project(Parlor VERSION 2.0.0 DESCRIPTION "LAN game server with terminal clients and bots"
        LANGUAGES C CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Parlor needs GCC 16 or later, and this is ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

option(PARLOR_TESTS "Build the tests and the benchmark" OFF)
option(PARLOR_WERROR "Treat warnings as errors" OFF)
option(PARLOR_FUZZ "Build the fuzzers with libFuzzer, which needs Clang" OFF)
option(PARLOR_STATIC "Link everything in, for the portable archive" OFF)
set(PARLOR_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Parsing library headers is most of the build, and a batch parses them once.
option(CMAKE_UNITY_BUILD "Compile sources in batches; turn off for quick small rebuilds" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(platform)
add_subdirectory(games)
add_subdirectory(protocol)
add_subdirectory(engine)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(packaging)

if(PARLOR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
