# The CUDA back end.

foreach(part ../common/gpu_launch device errors graphs launch memory)
  target_sources(ambi_runtime PRIVATE "${CMAKE_CURRENT_LIST_DIR}/${part}.c")
endforeach()
# CUDA 13 deprecates double4 and long4, which are the portable names.
target_compile_definitions(ambi_runtime PUBLIC __NV_NO_VECTOR_DEPRECATION_DIAG)
target_link_libraries(ambi_runtime PUBLIC CUDA::${ambi_cudart})

set(ambi_platform NVIDIA)
if(ambi_archs MATCHES "(^|;)7" AND NOT "80" IN_LIST ambi_archs)
  # A newer card would otherwise run the older PTX, which lacks mma.sync.
  set(ambi_mma_kernel_options -gencode=arch=compute_80,code=compute_80)
endif()
# Escaped for the shell that nvcc starts, then for nvcc.
string(REGEX REPLACE "[^-A-Za-z0-9_/=.]" "\\\\\\\\\\\\\\0" short_file_names "${ambi_short_file_names}")
set(ambi_own_kernel_options -Xcompiler=-fno-exceptions,-fno-threadsafe-statics
  "-Xcompiler=${short_file_names}")
set(ambi_strict_kernel_options -Xcompiler=-Wall,-Wextra,-Werror -Werror=all-warnings)

# For ambicc and pkg-config.
set(ambi_kernel_compiler "${CMAKE_CUDA_COMPILER}")
if(CMAKE_CUDA_HOST_COMPILER)
  list(APPEND ambi_kernel_compiler -ccbin "${CMAKE_CUDA_HOST_COMPILER}")
endif()
list(TRANSFORM ambi_archs REPLACE "(.+)" "-gencode=arch=compute_\\1,code=sm_\\1;-gencode=arch=compute_\\1,code=compute_\\1"
  OUTPUT_VARIABLE ambi_kernel_options)
list(APPEND ambi_kernel_options -x cu)
set(ambi_known_archs ${known_archs})
set(ambi_sdk_includes ${CUDAToolkit_INCLUDE_DIRS})
set(ambi_link_items "${CUDA_${ambi_cudart}_LIBRARY}" "-L${CUDAToolkit_LIBRARY_DIR}" "-L${CUDAToolkit_LIBRARY_DIR}/stubs")
if(BUILD_SHARED_LIBS)
  list(APPEND ambi_kernel_compiler --cudart=shared)
  list(APPEND ambi_link_items "-Wl,-rpath,${CUDAToolkit_LIBRARY_DIR}")
endif()

# Where Hopper is among the architectures, this gives a target the instructions in sm90/. Only sm_90a has them, so
# the target's kernels are built for it alone.
if(ambi_archs MATCHES "(^|;)90")
  function(ambi_use_sm90 target)
    target_sources(${target} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sm90/launch.c")
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
    set_target_properties(${target} PROPERTIES CUDA_ARCHITECTURES 90a-real)
  endfunction()
endif()
