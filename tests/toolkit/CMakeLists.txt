if(NOT TARGET ambi-env OR NOT AMBI_BUILD_TOOLS)
  return()
endif()

set(projects cuda_language cuda_alone find_cuda hip_language hip_package meson_project makefile)
if(TARGET ambi_check)
  list(APPEND projects checked)
endif()
foreach(project IN LISTS projects)
  add_test(NAME script.toolkit_${project}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/projects.sh" $<TARGET_FILE_DIR:ambi-env> ${ambi_backend} ${project})
  set_tests_properties(script.toolkit_${project} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()
