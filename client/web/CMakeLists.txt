# Builds the web page and makes parlor_page, the library that carries it, and likewise
# parlor_arena_bundle for the page of a competition.

find_program(NODE node)
find_program(NPM npm)
if(NODE)
  execute_process(COMMAND ${NODE} -p process.versions.node
                  OUTPUT_VARIABLE node_version OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
if(NOT NODE OR NOT NPM OR NOT node_version VERSION_GREATER_EQUAL 26)
  message(WARNING "Building without the web page, which needs Node 26 or later, and npm.")
  parlor_library(page no_page.cpp)
  parlor_library(arena_bundle ${PROJECT_SOURCE_DIR}/client/bot/arena/no_page_bundle.cpp)
  return()
endif()
set_property(GLOBAL PROPERTY parlor_has_page TRUE)
set(web ${CMAKE_CURRENT_SOURCE_DIR})

# Build trees share node_modules, so the record of what is installed lives there.
file(SHA256 ${web}/package-lock.json lock)
set(installed ${web}/node_modules/.all-of-${lock})
set(packages --include=dev)
if(NOT PARLOR_TESTS AND NOT EXISTS ${installed})
  set(installed ${web}/node_modules/.part-of-${lock})
  set(packages --omit=dev)
endif()
if(NOT EXISTS ${installed})
  message(STATUS "Installing the web page's npm packages")
  execute_process(COMMAND ${NPM} ci ${packages} --ignore-scripts --no-audit --no-fund
                  WORKING_DIRECTORY ${web} COMMAND_ERROR_IS_FATAL ANY)
  file(TOUCH ${installed})
endif()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS package-lock.json ${installed})

file(GLOB tools CONFIGURE_DEPENDS *.json *.mjs)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*)
list(REMOVE_ITEM sources ${web}/src/messages.ts)
add_custom_command(
  OUTPUT page.cpp
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${CMAKE_CURRENT_BINARY_DIR}/page
  COMMAND ${NODE} types.mjs
  COMMAND ${NODE} build.mjs ${CMAKE_CURRENT_BINARY_DIR}/page
  COMMAND ${NODE} embed.mjs ${CMAKE_CURRENT_BINARY_DIR}/page ${CMAKE_CURRENT_BINARY_DIR}/page.cpp
  DEPENDS ${tools} ${sources} ${PROJECT_SOURCE_DIR}/protocol/schema.json
  WORKING_DIRECTORY ${web}
  COMMENT "Building the web page"
  VERBATIM)
parlor_library(page ${CMAKE_CURRENT_BINARY_DIR}/page.cpp)
target_compile_options(parlor_page PRIVATE -Wno-overlength-strings)

add_custom_command(
  OUTPUT arena_bundle.cpp
  COMMAND ${NODE} competition.mjs ${CMAKE_CURRENT_BINARY_DIR}/arena_bundle.cpp
  DEPENDS ${tools} ${sources}
  WORKING_DIRECTORY ${web}
  COMMENT "Building the competition's page"
  VERBATIM)
parlor_library(arena_bundle ${CMAKE_CURRENT_BINARY_DIR}/arena_bundle.cpp)
target_compile_options(parlor_arena_bundle PRIVATE -Wno-overlength-strings)
