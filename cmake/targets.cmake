# How every target of ours is declared, so that they all get the same options.

add_library(parlor_options INTERFACE)
target_include_directories(parlor_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(parlor_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
  -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
  $<$<BOOL:${PARLOR_WERROR}>:-Werror>
  # GCC reports this falsely inside std::optional and std::variant when it optimises.
  $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
# Indexing past the end stops the program instead of corrupting it.
target_compile_definitions(parlor_options INTERFACE _GLIBCXX_ASSERTIONS)

if(PARLOR_SANITIZE)
  target_compile_definitions(parlor_options INTERFACE PARLOR_SANITIZED)
  # The vptr check opens a pipe, and so reports falsely in the test that uses up descriptors.
  target_compile_options(parlor_options INTERFACE
    -fsanitize=${PARLOR_SANITIZE} -fno-sanitize=vptr -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1
    $<$<CXX_COMPILER_ID:GNU>:-Wno-tsan>) # Asio has fences, which ThreadSanitizer does not model.
  target_link_options(parlor_options INTERFACE -fsanitize=${PARLOR_SANITIZE})
endif()

if(PARLOR_FUZZ)
  target_compile_options(parlor_options INTERFACE -fsanitize=fuzzer-no-link)
endif()

# parlor_library(NAME SOURCE...) makes parlor_NAME.
function(parlor_library name)
  add_library(parlor_${name} STATIC ${ARGN})
  target_link_libraries(parlor_${name} PUBLIC parlor_options)
endfunction()

# parlor_program(NAME SOURCE...) makes a program that users run.
function(parlor_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE parlor_options)
  # GCC 16's runtime is newer than that of the systems which the programs are copied to.
  target_link_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-static-libstdc++ -static-libgcc>)
  set_property(GLOBAL APPEND PROPERTY parlor_programs ${name})
endfunction()

# parlor_build_quickly(TARGET...) is for large code that mostly waits. It shortens the first ./play.
function(parlor_build_quickly)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
endfunction()
