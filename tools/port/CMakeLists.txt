if(NOT TARGET ambi_rewriter) # GLib is missing, as tools/cc has said
  return()
endif()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/*" "${PROJECT_SOURCE_DIR}/compat/*.h"
  "${PROJECT_SOURCE_DIR}/backend/common/include/*" "${PROJECT_SOURCE_DIR}/backend/cpu/include/*")
set(names "${CMAKE_CURRENT_BINARY_DIR}/header_names.def")
add_custom_command(OUTPUT "${names}"
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/list-names" "${PROJECT_SOURCE_DIR}" "${names}" "${CMAKE_CXX_COMPILER}"
  DEPENDS list-names list-names.awk ${headers} VERBATIM)

# All but the command line, which the tests link too.
add_library(ambi_port STATIC check.c check_barriers.c check_lacks.c check_masks.c check_names.c check_shapes.c
  check_wave_size.c code.c conditions.c convert.c convert_includes.c convert_launches.c convert_names.c convert_warps.c
  declarations.c findings.c known.c links.c meanings.c output.c patch.c scopes.c tree.c values.c "${names}")
target_include_directories(ambi_port PRIVATE "${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(ambi_port SYSTEM PUBLIC "${AMBI_JANSSON_INCLUDE}")
target_compile_definitions(ambi_port PUBLIC AMBI_PORT_VERSION="${PROJECT_VERSION}")
target_link_libraries(ambi_port PUBLIC ambi_rewriter "${AMBI_JANSSON_LIBRARY}")

add_executable(ambi-port main.c)
target_link_libraries(ambi-port ambi_port)
