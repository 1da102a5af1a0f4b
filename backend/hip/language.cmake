# Kernels for AMD: finds HIP. ROCm's clang goes through CMake's HIP language. CMake refuses hipcc there, and
# Debian's HIP has nothing else, so hipcc goes through custom commands.

if(NOT ROCM_PATH AND DEFINED ENV{ROCM_PATH})
  set(ROCM_PATH "$ENV{ROCM_PATH}")
endif()
# The compilers prefer it to every other setting, and then fail inside whichever header comes first.
if(NOT "$ENV{HIP_PATH}" STREQUAL "" AND NOT EXISTS "$ENV{HIP_PATH}/include/hip/hip_version.h")
  message(FATAL_ERROR "HIP_PATH is '$ENV{HIP_PATH}' in the environment, and there is no HIP there. Unset it.")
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

ambi_read_architectures(rows "${CMAKE_CURRENT_LIST_DIR}/architectures.def")
set(defaults "")
foreach(row IN LISTS rows)
  string(REGEX MATCH "^([^,]+),.*,([^,]+),([^,]+)$" matched "${row}") # the target, from and until
  if(hip_version VERSION_GREATER_EQUAL CMAKE_MATCH_2 AND (CMAKE_MATCH_3 EQUAL 0 OR hip_version VERSION_LESS CMAKE_MATCH_3))
    list(APPEND defaults ${CMAKE_MATCH_1})
  endif()
endforeach()
ambi_choose_archs(HIP CARDS ${ambi_amd_cards} DEFAULTS ${defaults} ALL ${defaults}
  COMPILER_DEFAULTS gfx803 gfx906) # clang's, before and from version 16
separate_arguments(hip_flags UNIX_COMMAND "${CMAKE_HIP_FLAGS}")
foreach(arch IN LISTS ambi_archs)
  execute_process(COMMAND "${compiler}" ${hip_flags} --offload-arch=${arch} -x hip -c /dev/null "-###"
    RESULT_VARIABLE failed OUTPUT_VARIABLE complaint ERROR_VARIABLE complaint)
  if(failed OR complaint MATCHES "error:" OR NOT arch MATCHES "^gfx(9|1[0-9])")
    string(REGEX MATCH "[^\n]*error:[^\n]*" complaint "${complaint}")
    message(FATAL_ERROR "${ambi_archs_origin}: ${compiler} cannot build for '${arch}'. "
      "Name gfx9 or later, such as gfx90a, in a HIP that knows it. ${complaint}")
  endif()
endforeach()

function(ambi_backend_arch_options result target)
  ambi_archs_of_target(archs ${target})
  list(TRANSFORM archs PREPEND --offload-arch=)
  set(${result} "${archs}" PARENT_SCOPE)
endfunction()

if(compiler MATCHES "hipcc$")
  set_property(GLOBAL PROPERTY AMBI_HIPCC_COMMAND "${compiler}" ${hip_flags})
  ambi_note_cmake_archs(HIP)
  include("${CMAKE_CURRENT_LIST_DIR}/hipcc.cmake")
  return()
endif()

if(NOT ambi_user_set_cmake_archs) # CMake finds no useful default without a card
  set(CMAKE_HIP_ARCHITECTURES "${ambi_archs}" CACHE STRING "ambi's choice, until you change it" FORCE)
  set(AMBI_CHOSEN_ARCHS "${ambi_archs}" CACHE INTERNAL "")
elseif(CMAKE_HIP_ARCHITECTURES MATCHES "^(all|all-major|native)$") # which CMake would hand to clang as they are
  set(CMAKE_HIP_ARCHITECTURES "${ambi_archs}")
endif()
# CMake tells the compiler from a program that it builds. That need not link, and cannot without a path to the runtime.
set(CMAKE_HIP_COMPILER_ID_TEST_FLAGS_FIRST "-v -c")
set(CMAKE_HIP_PLATFORM amd) # CMake 3.28 asks hipconfig, which says nvidia wherever it finds nvcc and no AMD card
enable_language(HIP)
if(NOT CMAKE_HIP_COMPILER_ID)
  message(FATAL_ERROR "CMake cannot tell what compiler ${compiler} is, so it would build kernels with no optimisation "
    "and no header dependencies. Check CMAKE_HIP_COMPILER and CMAKE_HIP_FLAGS, and configure again in an empty folder.")
endif()
ambi_share_language(HIP)
ambi_note_cmake_archs(HIP)

function(ambi_backend_add_kernels target sources options wave_size)
  ambi_archs_of_target(archs ${target})
  set_target_properties(${target} PROPERTIES HIP_ARCHITECTURES "${archs}")
  ambi_default_optimisation(level HIP ${target} -O3)
  ambi_add_sources_as(HIP ${target} "${sources}" "-xhip;${level};${options}") # clang would take .cu for CUDA
endfunction()
