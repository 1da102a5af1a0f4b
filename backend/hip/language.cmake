# Kernels for AMD: finds HIP. ROCm's clang goes through CMake's HIP language. CMake refuses hipcc there, and
# Debian's HIP has nothing else, so hipcc goes through custom commands.

if(NOT ROCM_PATH AND DEFINED ENV{ROCM_PATH})
  set(ROCM_PATH "$ENV{ROCM_PATH}")
endif()
find_program(AMBI_ROCM_CLANG clang++ PATHS ${ROCM_PATH} /opt/rocm PATH_SUFFIXES llvm/bin lib/llvm/bin NO_DEFAULT_PATH)
if(CMAKE_HIP_COMPILER MATCHES "hipcc$")
  set(compiler "${CMAKE_HIP_COMPILER}")
elseif(CMAKE_HIP_COMPILER OR AMBI_ROCM_CLANG)
  if(NOT CMAKE_HIP_COMPILER)
    set(CMAKE_HIP_COMPILER "${AMBI_ROCM_CLANG}" CACHE FILEPATH "" FORCE)
  endif()
  set(compiler "${CMAKE_HIP_COMPILER}")
else()
  set(compiler "${AMBI_HIPCC}")
endif()

find_path(AMBI_HIP_INCLUDE hip/hip_version.h HINTS ${ROCM_PATH} /opt/rocm PATH_SUFFIXES include)
find_library(AMBI_HIP_LIBRARY amdhip64 HINTS ${ROCM_PATH} /opt/rocm PATH_SUFFIXES lib)
mark_as_advanced(AMBI_ROCM_CLANG AMBI_HIP_INCLUDE AMBI_HIP_LIBRARY)
if(NOT compiler OR NOT AMBI_HIP_INCLUDE OR NOT AMBI_HIP_LIBRARY)
  message(FATAL_ERROR "The HIP back end needs HIP's compiler, headers and runtime, and they are not all here. "
    "Install ROCm (on Debian or Ubuntu: apt install hipcc), point ROCM_PATH at it, or choose AMBI_BACKEND=cpu.")
endif()

file(READ "${AMBI_HIP_INCLUDE}/hip/hip_version.h" version_header)
string(REGEX MATCH "HIP_VERSION_MAJOR ([0-9]+).*HIP_VERSION_MINOR ([0-9]+)" matched "${version_header}")
set(hip_version ${CMAKE_MATCH_1}.${CMAKE_MATCH_2})
set(ambi_toolkit "HIP ${hip_version}")

if(NOT TARGET ambi::amdhip64)
  add_library(ambi::amdhip64 SHARED IMPORTED GLOBAL)
  set_target_properties(ambi::amdhip64 PROPERTIES IMPORTED_LOCATION "${AMBI_HIP_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${AMBI_HIP_INCLUDE}")
endif()

if(hip_version VERSION_LESS 6)
  ambi_choose_archs("${ambi_amd_cards}" gfx908 gfx90a gfx1030)
elseif(hip_version VERSION_LESS 6.4)
  ambi_choose_archs("${ambi_amd_cards}" gfx90a gfx942 gfx1100)
else()
  ambi_choose_archs("${ambi_amd_cards}" gfx90a gfx942 gfx950 gfx1100 gfx1201)
endif()
separate_arguments(hip_flags UNIX_COMMAND "${CMAKE_HIP_FLAGS}")
foreach(arch IN LISTS ambi_archs)
  execute_process(COMMAND "${compiler}" ${hip_flags} --offload-arch=${arch} -x hip -c /dev/null "-###"
    RESULT_VARIABLE failed OUTPUT_VARIABLE complaint ERROR_VARIABLE complaint)
  if(failed OR complaint MATCHES "error:" OR NOT arch MATCHES "^gfx(9|1[0-9])")
    string(REGEX MATCH "[^\n]*error:[^\n]*" complaint "${complaint}")
    message(FATAL_ERROR "AMBI_ARCHS: ${compiler} cannot build for '${arch}'. "
      "Name gfx9 or later, such as gfx90a, in a HIP that knows it. ${complaint}")
  endif()
endforeach()
set_property(GLOBAL PROPERTY AMBI_HIP_ARCHS "${ambi_archs}")

if(compiler MATCHES "hipcc$")
  set_property(GLOBAL PROPERTY AMBI_HIPCC_COMMAND "${compiler}" ${hip_flags})
  include("${CMAKE_CURRENT_LIST_DIR}/hipcc.cmake")
  return()
endif()

set(CMAKE_HIP_ARCHITECTURES "${ambi_archs}" CACHE STRING "") # CMake finds no default without a card
enable_language(HIP)
ambi_share_language(HIP)

function(ambi_backend_add_kernels target sources options wave_size)
  get_property(archs GLOBAL PROPERTY AMBI_HIP_ARCHS)
  set_target_properties(${target} PROPERTIES HIP_ARCHITECTURES "${archs}")
  ambi_add_sources_as(HIP ${target} "${sources}" "-xhip;${options}") # clang would take .cu for CUDA
endfunction()
