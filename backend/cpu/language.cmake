# Kernels for the CPU are C++.

set(ambi_toolkit "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
# GPU compilers allow the pointer casts that kernels are full of, and know `#pragma unroll`. A large frame must not
# step over its stack's guard.
set(ambi_cpu_options -fno-strict-aliasing -Wno-unknown-pragmas -fstack-clash-protection)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang") # a cast to an integer then saturates, and makes 0 of a NaN, as on a GPU
  list(APPEND ambi_cpu_options -fno-strict-float-cast-overflow)
endif()
set_property(GLOBAL PROPERTY AMBI_CPU_OPTIONS ${ambi_cpu_options})

function(ambi_backend_add_kernels target sources options wave_size)
  get_property(always GLOBAL PROPERTY AMBI_CPU_OPTIONS)
  if(wave_size)
    list(APPEND options -UAMBI_CPU_WAVE_SIZE -DAMBI_CPU_WAVE_SIZE=${wave_size})
  endif()
  ambi_default_optimisation(level CXX ${target} -O2)
  ambi_add_sources_as(CXX ${target} "${sources}" "${always};${level};${options}")
endfunction()
