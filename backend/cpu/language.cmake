# Kernels for the CPU are C++.

set(ambi_toolkit "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
# GPU compilers allow the pointer casts that kernels are full of, and know `#pragma unroll`. A large frame must not
# step over its stack's guard.
set(ambi_cpu_options -fno-strict-aliasing -Wno-unknown-pragmas -fstack-clash-protection)
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang") # a cast to an integer then saturates, and makes 0 of a NaN
  list(APPEND ambi_cpu_options -fno-strict-float-cast-overflow)
endif()
# Only ambicc gives every cast to an integer a GPU's result. Without it, the runtime warns of one that is out of range.
set(ambi_cast_check "")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(ambi_cast_check -fsanitize=float-cast-overflow)
endif()
set_property(GLOBAL PROPERTY AMBI_CPU_OPTIONS ${ambi_cpu_options} ${ambi_cast_check})

function(ambi_backend_add_kernels target sources options wave_size)
  get_property(always GLOBAL PROPERTY AMBI_CPU_OPTIONS)
  if(wave_size)
    list(APPEND options -UAMBI_CPU_WAVE_SIZE -DAMBI_CPU_WAVE_SIZE=${wave_size})
  endif()
  ambi_default_optimisation(level CXX ${target} -O2)
  ambi_add_sources_as(CXX ${target} "${sources}" "${always};${level};${options}")
endfunction()
