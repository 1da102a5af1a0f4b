# The preload's decisions are tested on the CPU back end, the library itself on CUDA, and both against a stand-in for
# cuBLAS. Where NVIDIA's cuBLAS is installed, the products run against that too, if there is a card.

add_link_options(LINKER:--disable-new-dtags) # so that the stand-ins are found before anything in LD_LIBRARY_PATH

# add_stand_in(cublas 13 SOURCE...) makes libcublas.so.13, as the target stand_in_cublas_13.
function(add_stand_in library version)
  set(target stand_in_${library}_${version})
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}.map")
  file(CONFIGURE OUTPUT "${script}" CONTENT "lib${library}.so.${version} { global: *; };\n")
  add_library(${target} SHARED ${ARGN})
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}/compat/preload")
  target_compile_definitions(${target} PRIVATE STAND_IN_VERSION=${version})
  target_link_options(${target} PRIVATE "LINKER:--version-script=${script}")
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${library} SOVERSION ${version}
    LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${version}")
endfunction()

function(add_stand_ins version)
  add_stand_in(cudart ${version} stand_in_runtime.c)
  add_stand_in(cublasLt ${version} stand_in_lt.c)
  add_stand_in(cublas ${version} stand_in.c)
  target_link_libraries(stand_in_cublas_${version} stand_in_cublasLt_${version} stand_in_cudart_${version})
  target_link_libraries(stand_in_cublasLt_${version} stand_in_cudart_${version})
endfunction()

# The preload's objects are part of the program, so that a test sees each call's outcome. They need their symbols'
# versions, but a sanitizer's symbols must not be hidden.
function(add_preload_program)
  add_criterion_program(preload trial.c lt_trial.c products.c ${ARGN})
  target_link_libraries(test_preload ambi_preload_objects ambi::gemm)
  set(script "${CMAKE_CURRENT_BINARY_DIR}/versions.map")
  file(READ "${PROJECT_SOURCE_DIR}/compat/preload/exports.map" versions)
  string(REPLACE "local: *;" "" versions "${versions}")
  file(CONFIGURE OUTPUT "${script}" CONTENT "${versions}")
  target_link_options(test_preload PRIVATE LINKER:--wrap=countCall "LINKER:--version-script=${script}")
endfunction()

if(ambi_backend STREQUAL "cpu")
  add_stand_ins(13)
  add_preload_program(decisions.c pretence.c)
  target_link_libraries(test_preload stand_in_cublas_13)
  set_target_properties(test_preload PROPERTIES ENABLE_EXPORTS ON) # for the stand-in's own calls
  foreach(function ambiGemm ambiGemmGetPlan ambiMallocWorkspace ambiMemGetInfo countCheck judgeSize)
    target_link_options(test_preload PRIVATE LINKER:--wrap=${function})
  endforeach()
elseif(ambi_backend STREQUAL "cuda")
  foreach(version 12 13)
    add_stand_ins(${version})
    add_library(preload_extension_${version} MODULE extension.c)
    target_link_libraries(preload_extension_${version} stand_in_cublas_${version})
    add_executable(preload_linked_${version} extension.c linked_main.c)
    target_link_libraries(preload_linked_${version} stand_in_cublas_${version})
  endforeach()
  add_executable(preload_interpreter interpreter.c)
  target_link_libraries(preload_interpreter Threads::Threads ${CMAKE_DL_LIBS})
  add_test(NAME script.preload COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/library.sh" $<TARGET_FILE:ambi_preload>
    $<TARGET_FILE_DIR:preload_interpreter> "${CMAKE_CURRENT_BINARY_DIR}")
  if(TARGET CUDA::cublas AND TARGET CUDA::cublasLt)
    add_preload_program(abi.c card.c)
    target_link_libraries(test_preload CUDA::cublas CUDA::cublasLt)
  endif()
endif()
