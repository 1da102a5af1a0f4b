# The HIP back end.

foreach(part ../common/gpu_launch device errors graphs launch memory workspace)
  target_sources(ambi_runtime PRIVATE "${CMAKE_CURRENT_LIST_DIR}/${part}.c")
endforeach()
target_compile_definitions(ambi_runtime PUBLIC __HIP_PLATFORM_AMD__)
target_link_libraries(ambi_runtime PUBLIC ambi::amdhip64)

set(ambi_platform AMD)
if(AMBI_HIP_INCLUDE STREQUAL "/usr/include")
  set(ambi_debian_depends hipcc)
endif()
set(ambi_own_kernel_options -fno-exceptions -fno-threadsafe-statics "${ambi_short_file_names}")
set(ambi_strict_kernel_options -Wall -Wextra -Werror)
# Keeps a block on one compute unit of an RDNA pair, which then has the LDS to itself. CDNA always works so.
set(ambi_rdna_kernel_options -mcumode)

find_path(AMBI_HIPBLAS_INCLUDE hipblas/hipblas.h PATHS "${AMBI_HIP_INCLUDE}" NO_DEFAULT_PATH)
find_library(AMBI_HIPBLAS_LIBRARY hipblas HINTS ${ROCM_PATH} /opt/rocm PATH_SUFFIXES lib)
mark_as_advanced(AMBI_HIPBLAS_INCLUDE AMBI_HIPBLAS_LIBRARY)

# For ambicc and pkg-config.
set(ambi_kernel_compiler "${compiler}" ${hip_flags})
# Relocatable code is LLVM's bitcode, so it needs the compiler's own lld, and Debian's clang finds the system's first.
list(GET ambi_archs 0 any_arch)
execute_process(COMMAND "${compiler}" --offload-arch=${any_arch} -print-resource-dir OUTPUT_VARIABLE resources
  OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
cmake_path(SET llvm_programs NORMALIZE "${resources}/../../../bin")
list(APPEND ambi_kernel_compiler "-B${llvm_programs}")
list(TRANSFORM ambi_archs PREPEND --offload-arch= OUTPUT_VARIABLE ambi_kernel_options)
list(APPEND ambi_kernel_options -x hip)
set(ambi_sdk_includes "${AMBI_HIP_INCLUDE}")
cmake_path(GET AMBI_HIP_LIBRARY PARENT_PATH hip_library_folder)
set(ambi_link_items "${AMBI_HIP_LIBRARY}" "-L${hip_library_folder}" "-Wl,-rpath,${hip_library_folder}")
