# The checker: ambi::check, for programs whose kernels ambicc --check has compiled.

list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES APPEND /include OUTPUT_VARIABLE gcc_includes) # libbacktrace is gcc's
find_path(AMBI_BACKTRACE_INCLUDE backtrace.h HINTS ${gcc_includes})
find_library(AMBI_BACKTRACE_LIBRARY backtrace HINTS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
find_path(AMBI_JANSSON_INCLUDE jansson.h)
find_library(AMBI_JANSSON_SHARED jansson) # Debian's archive cannot go into a checked shared library
mark_as_advanced(AMBI_BACKTRACE_INCLUDE AMBI_BACKTRACE_LIBRARY AMBI_JANSSON_INCLUDE AMBI_JANSSON_SHARED)
if(NOT AMBI_BACKTRACE_INCLUDE OR NOT AMBI_BACKTRACE_LIBRARY OR NOT AMBI_JANSSON_SHARED OR CMAKE_C_FLAGS MATCHES "sanitize")
  message(STATUS "ambi: the checker is left out, since it needs libbacktrace, Jansson and no sanitizer. "
    "On Debian or Ubuntu: apt install gcc libjansson-dev")
  return()
endif()

add_library(ambi_checker STATIC EXCLUDE_FROM_ALL)
foreach(part accesses allocations context host_memory instrumentation observers ordering places races report support
    tasks undefined waits)
  target_sources(ambi_checker PRIVATE "${CMAKE_CURRENT_LIST_DIR}/${part}.c")
endforeach()
target_include_directories(ambi_checker PRIVATE backend/common backend/cpu
  $<TARGET_PROPERTY:ambi_runtime,INTERFACE_INCLUDE_DIRECTORIES>)
# Only that header, since the others in gcc's folder do not suit clang.
file(CONFIGURE OUTPUT backtrace/backtrace.h CONTENT "#include \"${AMBI_BACKTRACE_INCLUDE}/backtrace.h\"\n")
target_include_directories(ambi_checker SYSTEM PRIVATE "${AMBI_JANSSON_INCLUDE}" "${CMAKE_CURRENT_BINARY_DIR}/backtrace")
target_compile_options(ambi_checker PRIVATE -O2 -falign-functions=64 "$<$<BOOL:${AMBI_STRICT}>:-Wall;-Wextra;-Werror>")
if(BUILD_SHARED_LIBS) # which hide the internals that it reads, so a checked program has its own runtime
  target_sources(ambi_checker PRIVATE $<TARGET_OBJECTS:ambi_runtime>)
endif()

# The runtime refers to it only weakly, which would draw nothing from an archive.
set(ambi_check_libraries -Wl,--whole-archive $<TARGET_LINKER_FILE:ambi_checker> -Wl,--no-whole-archive
  "${AMBI_BACKTRACE_LIBRARY}" "${AMBI_JANSSON_SHARED}")
add_library(ambi::checker ALIAS ambi_checker)
add_library(ambi_check INTERFACE)
add_library(ambi::check ALIAS ambi_check)
target_link_libraries(ambi_check INTERFACE $<LINK_LIBRARY:WHOLE_ARCHIVE,ambi::checker> ambi::runtime
  "${AMBI_BACKTRACE_LIBRARY}" "${AMBI_JANSSON_SHARED}" stdc++)
# A library that holds the checker keeps its own runtime; see ambi_one_runtime.
set_target_properties(ambi_check PROPERTIES INTERFACE_AMBI_HOLDS_CHECKER ON COMPATIBLE_INTERFACE_BOOL AMBI_HOLDS_CHECKER)
list(APPEND ambi_debian_depends libjansson-dev)
