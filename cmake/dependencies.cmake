# Every library comes from the system. scripts/setup.sh lists the Debian packages.

if(PARLOR_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
  set(PKG_CONFIG_ARGN --static)
  add_link_options(-static)
endif()

find_package(Threads REQUIRED)
find_package(Boost 1.81 CONFIG REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 REQUIRED)
# Debian's SQLiteCpp links to SQLite by a name that CMake has deprecated.
find_package(SQLite3 REQUIRED)
set_property(TARGET SQLite::SQLite3 PROPERTY DEPRECATION)
find_package(SQLiteCpp REQUIRED)
find_package(OpenSSL 3 REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
# On macOS the plain library is the wide one.
pkg_search_module(ncurses REQUIRED IMPORTED_TARGET ncursesw ncurses)

# The shared one would bring a second C++ runtime with it.
find_library(QRCODEGEN_LIBRARY NAMES libqrcodegencpp.a qrcodegencpp REQUIRED)
pkg_check_modules(qrcodegen REQUIRED qrcodegencpp)
add_library(qrcodegen INTERFACE)
target_include_directories(qrcodegen SYSTEM INTERFACE ${qrcodegen_INCLUDE_DIRS})
target_link_libraries(qrcodegen INTERFACE ${QRCODEGEN_LIBRARY})

find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
add_library(csv INTERFACE)
target_include_directories(csv SYSTEM INTERFACE ${CSV_INCLUDE_DIR})
target_link_libraries(csv INTERFACE ${CSV_LIBRARY})
