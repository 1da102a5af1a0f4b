# What each back end has to get right in a way of its own.

function(add_backend_script name)
  if(TARGET ambicc AND AMBI_BUILD_TOOLS)
    add_test(NAME script.${name}
      COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh" $<TARGET_FILE_DIR:ambicc> ${ambi_backend} ${ambi_archs})
    set_tests_properties(script.${name} PROPERTIES TIMEOUT 900)
  endif()
endfunction()

add_backend_script(streams)
if(ambi_backend STREQUAL "hip")
  add_criterion_program(hip_backend fake_hip.c runtime_hip.c)
  add_backend_script(amd_code)
endif()
