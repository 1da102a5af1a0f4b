# ambi-generate. Its output is committed, but for the list that ambi-port's build asks of it here.

if(NOT TARGET PkgConfig::AMBI_GLIB OR (CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR))
  message(STATUS "ambi: ambi-port is left out, since its build must run a program that links GLib")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(ambi-generate ${sources} ../source/lexer.c)
set_target_properties(ambi-generate PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(ambi-generate PRIVATE ..)
target_link_libraries(ambi-generate PkgConfig::AMBI_GLIB)

# Adds a rule, in the caller's folder, that lists what ambi's headers offer to each dialect.
function(ambi_list_header_names output)
  set(patterns include/* compat/*.h compat/*.def backend/common/include/* backend/cpu/include/*)
  list(TRANSFORM patterns PREPEND "${PROJECT_SOURCE_DIR}/")
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${patterns})
  add_custom_command(OUTPUT "${output}"
    COMMAND ambi-generate "--compiler=${CMAKE_CXX_COMPILER}" "--header-names=${output}" "${PROJECT_SOURCE_DIR}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${output}"
    DEPENDS ambi-generate ${headers} VERBATIM)
endfunction()
