# CCCL compiles slowly, so each program is built by its test, and ci/leg picks the legs that run it.
if(NOT TARGET ambicc OR NOT AMBI_BUILD_TOOLS)
  return()
endif()
if("gfx942" IN_LIST ambi_archs) # whose waves hold two warps
  set(first_arch gfx942)
endif()
foreach(extension cu hip)
  add_test(NAME script.cccl_${extension} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run.sh"
    "${CMAKE_CURRENT_SOURCE_DIR}/cccl.${extension}" $<TARGET_FILE_DIR:ambicc> ${ambi_backend} ${first_arch})
  set_tests_properties(script.cccl_${extension} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endforeach()
