find_path(AMBI_CRITERION_INCLUDE criterion/criterion.h)
find_library(AMBI_CRITERION_LIBRARY criterion)
mark_as_advanced(AMBI_CRITERION_INCLUDE AMBI_CRITERION_LIBRARY)
if(NOT AMBI_CRITERION_INCLUDE OR NOT AMBI_CRITERION_LIBRARY)
  message(FATAL_ERROR "The tests need Criterion. On Debian or Ubuntu: apt install libcriterion-dev. "
    "Or set AMBI_BUILD_TESTS=OFF.")
endif()

add_library(test_support STATIC support/support.c)
target_include_directories(test_support PUBLIC .)
target_include_directories(test_support SYSTEM PUBLIC "${AMBI_CRITERION_INCLUDE}")
target_link_libraries(test_support PUBLIC ambi::runtime "${AMBI_CRITERION_LIBRARY}")

# CTest sees a program as one test, so each also writes its own tests' results, skips included, as TAP.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/tap")
function(add_criterion_program name)
  add_executable(test_${name} ${ARGN})
  target_link_libraries(test_${name} test_support)
  add_test(NAME criterion.${name} COMMAND test_${name} --verbose "--tap=${PROJECT_BINARY_DIR}/tap/${name}.tap")
  set_tests_properties(criterion.${name} PROPERTIES TIMEOUT 900)
endfunction()

add_criterion_program(runtime runtime/device.c runtime/errors.c runtime/faults.c runtime/launch.c runtime/memory.c
  runtime/no_device.c runtime/streams.c)
ambi_add_kernels(test_runtime SOURCES runtime/kernels.cu runtime/names.cu OPTIONS ${ambi_own_kernel_options})
target_link_libraries(test_runtime ambi::gemm)

add_criterion_program(kernel kernel/atomics.c kernel/intrinsics.c kernel/tiles.c kernel/wave.c)
ambi_add_kernels(test_kernel SOURCES kernel/atomics.cu kernel/half.cu kernel/intrinsics.cu kernel/tiles.cu
  kernel/wave.cu OPTIONS ${ambi_own_kernel_options})

add_library(gemm_tests OBJECT gemm/arguments.c gemm/contract.c gemm/elements.c gemm/precisions.c gemm/sizes.c
  gemm/trial.c gemm/variants.c gemm/workspace.c)
target_link_libraries(gemm_tests test_support)
if(ambi_backend STREQUAL "cuda")
  target_sources(gemm_tests PRIVATE gemm/capture_cuda.c)
endif()
foreach(family IN LISTS ambi_gemm_families)
  add_criterion_program(gemm_${family} $<TARGET_OBJECTS:gemm_tests>)
  target_link_libraries(test_gemm_${family} ambi_gemm_${family})
endforeach()

# Each public header compiles alone, as C and as C++.
add_library(lone_headers OBJECT)
target_link_libraries(lone_headers ambi::runtime)
set_target_properties(lone_headers PROPERTIES CXX_STANDARD 17)
if(AMBI_STRICT)
  target_compile_options(lone_headers PRIVATE -Wall -Wextra -Werror)
endif()
file(GLOB headers RELATIVE "${PROJECT_SOURCE_DIR}/include" CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/ambi/*.h")
foreach(header IN LISTS headers)
  foreach(extension c cpp)
    file(CONFIGURE OUTPUT lone/${header}.${extension} CONTENT "#include <${header}>\n")
    target_sources(lone_headers PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/lone/${header}.${extension}")
  endforeach()
endforeach()

function(add_script_test name)
  add_test(NAME script.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/scripts/${name}.sh" ${ARGN})
endfunction()

# A user's project is configured as this tree was.
set(settings -DAMBI_BACKEND=${ambi_backend})
foreach(name CMAKE_CUDA_COMPILER CMAKE_HIP_COMPILER CMAKE_HIP_COMPILER_ROCM_ROOT CMAKE_HIP_FLAGS ROCM_PATH)
  if(${name})
    list(APPEND settings "-D${name}=${${name}}")
  endif()
endforeach()
if(NOT ambi_backend STREQUAL "cpu")
  list(GET ambi_archs 0 first_arch)
  list(APPEND settings -DAMBI_ARCHS=${first_arch} "-DCMAKE_EXE_LINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS}")
endif()
add_script_test(user_project ${settings})
add_script_test(bad_configuration ${ambi_backend} ${settings})
if(ambi_backend STREQUAL "cpu" AND AMBI_BUILD_TOOLS)
  add_script_test(tools $<TARGET_FILE_DIR:ambi-bench>)
endif()
