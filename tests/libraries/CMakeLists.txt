# The tests of FFT, the solvers, the sparse products, NCCL and NVML: one program for each dialect, built by ambicc.

set(sources "")
set(cuda_libraries "")
set(hip_libraries "")
foreach(module fft solver sparse)
  if(TARGET ambi_${module})
    list(APPEND sources ${module}.c)
    list(APPEND cuda_libraries -lcu${module})
    list(APPEND hip_libraries -lhip${module})
  else()
    message(STATUS "ambi: the tests of the module ${module} are left out, since this back end's library was not found")
  endif()
endforeach()
if(EXISTS "${ambi_overlay}/cuda/nccl.h")
  list(APPEND sources nccl.c)
  list(APPEND cuda_libraries -lnccl)
  list(APPEND hip_libraries -lrccl)
else()
  message(STATUS "ambi: the tests of NCCL are left out, since this back end's library was not found")
endif()
set(cuda_sources ${sources})
set(hip_sources ${sources})
if(ambi_backend STREQUAL "cpu")
  list(APPEND cuda_sources nccl_cpu.c)
endif()
if(TARGET ambi_nvml)
  list(APPEND cuda_sources nvml.c)
  list(APPEND cuda_libraries -lnvidia-ml)
endif()

set(options -D_GNU_SOURCE -I "${PROJECT_SOURCE_DIR}/tests" -I "${PROJECT_SOURCE_DIR}/compat/support"
  -isystem "${AMBI_CRITERION_INCLUDE}" -DDISABLE_CUSPARSE_DEPRECATED)
if(AMBI_STRICT)
  list(APPEND options -Wall -Wextra -Werror)
endif()
file(GLOB_RECURSE headers "${ambi_overlay}/*" "${PROJECT_SOURCE_DIR}/compat/support/*")

# add_library_tests(name dialect [option...])
function(add_library_tests name dialect)
  set(program "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  add_custom_command(OUTPUT "${program}"
    COMMAND ambicc --dialect=${dialect} ${options} ${ARGN} ${${dialect}_sources} support.c $<TARGET_FILE:test_support>
      ${${dialect}_libraries} "${AMBI_CRITERION_LIBRARY}" -o "${program}"
    DEPENDS ambicc ambi_runtime test_support ${ambi_module_targets} ${${dialect}_sources} support.c support.h ${headers}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" VERBATIM)
  add_custom_target(test_${name} ALL DEPENDS "${program}")
  add_dependencies(test_${name} ambi::gemm) # which ambicc must not find half written
  add_test(NAME criterion.${name}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run.sh" "${program}" --verbose "--tap=${PROJECT_BINARY_DIR}/tap/${name}.tap")
  set_tests_properties(criterion.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

# On the CPU, gcc's build has the checker watch the tests, and leaves HIP's names to clang's.
if(TARGET ambi_check AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
  add_library_tests(libraries_cuda cuda --check)
  if(TARGET ambi_blas AND TARGET ambi_fft AND TARGET ambi_solver)
    add_test(NAME script.library_footprints COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/footprints.sh" $<TARGET_FILE:ambicc>)
    set_tests_properties(script.library_footprints PROPERTIES TIMEOUT 120)
  endif()
elseif(cuda_sources)
  add_library_tests(libraries_cuda cuda)
endif()
if(hip_sources AND NOT (ambi_backend STREQUAL "cpu" AND CMAKE_C_COMPILER_ID STREQUAL "GNU"))
  add_library_tests(libraries_hip hip)
endif()
