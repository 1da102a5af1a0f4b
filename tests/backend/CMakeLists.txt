# What only one back end has to get right.
if(NOT ambi_backend STREQUAL "hip")
  return()
endif()

add_criterion_program(hip_backend fake_hip.c runtime_hip.c)
if(TARGET ambicc AND AMBI_BUILD_TOOLS)
  add_test(NAME script.amd_code
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/amd_code.sh" $<TARGET_FILE_DIR:ambicc> hip ${ambi_archs})
  set_tests_properties(script.amd_code PROPERTIES TIMEOUT 900)
endif()
