# HIP source gets ambi's version of a header only where this HIP has none. The back end's runtime.h explains the macros.
set(ambi_cuda_options -I "${ambi_overlay}/cuda" -DAMBI_WITHOUT_HIP_HALF)
set(ambi_hip_options -I "${ambi_overlay}/wrappers" -idirafter "${ambi_overlay}/hip" -DAMBI_KEEP_HIP_VECTORS
  -DAMBI_KEEP_HIP_ATOMICS)
if(ambi_toolkit MATCHES "^HIP 5") # whose pairs of halves hold raw bits, so ambi's take their place
  list(APPEND ambi_hip_options -DAMBI_WITHOUT_HIP_HALF)
endif()

# The headers must be those of this ROCm.
function(ambi_find_dependency variable header libraries)
  find_path(${variable}_INCLUDE ${header} PATHS ${ambi_sdk_includes} NO_DEFAULT_PATH)
  find_library(${variable}_LIBRARY NAMES ${libraries} HINTS ${ROCM_PATH} /opt/rocm PATH_SUFFIXES lib)
endfunction()
