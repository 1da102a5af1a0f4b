if(NOT TARGET ambi-env OR NOT AMBI_BUILD_TOOLS)
  return()
endif()

# A sanitized ambi links only with the compiler that built it.
if(CMAKE_C_FLAGS MATCHES "sanitize")
  return()
endif()

# On a GPU, scripts/package.sh adds the two languages. The rest differ little between back ends.
set(projects cuda_alone makefile)
if(ambi_backend STREQUAL "cpu")
  list(APPEND projects cuda_language find_cuda hip_language hip_package meson_project module plugins)
endif()
if(TARGET ambi_check)
  list(APPEND projects checked)
endif()
foreach(project IN LISTS projects)
  add_test(NAME script.toolkit_${project}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/projects.sh" $<TARGET_FILE_DIR:ambi-env> ${ambi_backend} ${project})
  set_tests_properties(script.toolkit_${project} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()
