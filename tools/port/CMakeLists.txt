if(NOT TARGET ambi-generate) # GLib is missing, as tools/cc has said, or the build could not run it
  return()
endif()

set(names "${CMAKE_CURRENT_BINARY_DIR}/header_names.def")
ambi_list_header_names("${names}")

# All but the command line, which the tests link too.
add_library(ambi_port STATIC
  read/code.c read/conditions.c read/declarations.c read/known.c read/links.c read/meanings.c read/missing.c
  read/scopes.c read/tree.c read/values.c
  rules/barriers.c rules/check.c rules/findings.c rules/lacks.c rules/masks.c rules/names.c rules/shapes.c
  rules/wave_size.c
  convert/convert.c convert/includes.c convert/launches.c convert/names.c convert/warps.c
  output/line.c output/patch.c output/report.c output/write.c "${names}")
target_include_directories(ambi_port PRIVATE "${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(ambi_port SYSTEM PUBLIC "${AMBI_JANSSON_INCLUDE}")
target_compile_definitions(ambi_port PUBLIC AMBI_PORT_VERSION="${PROJECT_VERSION}")
target_link_libraries(ambi_port PUBLIC ambi_rewriter "${AMBI_JANSSON_LIBRARY}")

add_executable(ambi-port main.c)
target_link_libraries(ambi-port ambi_port)
