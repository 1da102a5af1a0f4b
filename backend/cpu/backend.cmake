# The CPU back end: kernels are C++, and fibers come from Boost.Context.

if(NOT AMBI_CPU_WAVE_SIZE MATCHES "^(32|64)$")
  message(FATAL_ERROR "AMBI_CPU_WAVE_SIZE is '${AMBI_CPU_WAVE_SIZE}'. Choose 32 or 64.")
endif()
if(AMBI_ARCHS)
  message(WARNING "AMBI_ARCHS has no effect on the CPU back end (${ambi_backend_reason}).")
endif()

find_library(AMBI_BOOST_CONTEXT NAMES libboost_context.a boost_context)
mark_as_advanced(AMBI_BOOST_CONTEXT)
if(NOT AMBI_BOOST_CONTEXT)
  message(FATAL_ERROR "The CPU back end needs Boost.Context. On Debian or Ubuntu: apt install libboost-context-dev")
endif()

foreach(part block copy device errors events fault fiber launch memory pool queue regions streams wave)
  target_sources(ambi_runtime PRIVATE "${CMAKE_CURRENT_LIST_DIR}/${part}.c")
endforeach()
target_compile_definitions(ambi_runtime PUBLIC AMBI_CPU_WAVE_SIZE=${AMBI_CPU_WAVE_SIZE})
target_link_libraries(ambi_runtime PRIVATE "${AMBI_BOOST_CONTEXT}" ${CMAKE_DL_LIBS})

set(ambi_platform CPU)
set(ambi_toolkit "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
set(ambi_archs wave${AMBI_CPU_WAVE_SIZE})
set(ambi_gemm_family generic)
set(ambi_own_kernel_options -fno-exceptions -fno-threadsafe-statics)
set(ambi_strict_kernel_options -Wall -Wextra -Werror)

function(ambi_backend_add_kernels target sources options wave_size)
  # GPU compilers allow the pointer casts that kernels are full of, and know `#pragma unroll`.
  list(PREPEND options -fno-strict-aliasing -Wno-unknown-pragmas)
  if(wave_size)
    list(APPEND options -UAMBI_CPU_WAVE_SIZE -DAMBI_CPU_WAVE_SIZE=${wave_size})
  endif()
  ambi_add_sources_as(CXX ${target} "${sources}" "${options}")
endfunction()

find_path(AMBI_CBLAS_INCLUDE cblas.h PATH_SUFFIXES openblas)
find_library(AMBI_CBLAS_LIBRARY NAMES openblas cblas)
mark_as_advanced(AMBI_CBLAS_INCLUDE AMBI_CBLAS_LIBRARY)

function(ambi_add_cblas_engine target)
  if(NOT AMBI_CBLAS_INCLUDE OR NOT AMBI_CBLAS_LIBRARY)
    message(FATAL_ERROR "AMBI_GEMM=cblas needs a CBLAS library. On Debian or Ubuntu: apt install libopenblas-dev")
  endif()
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cblas_gemm.c")
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/kernels/gemm" "${AMBI_CBLAS_INCLUDE}")
  target_link_libraries(${target} PRIVATE "${AMBI_CBLAS_LIBRARY}")
endfunction()
