# HIP source gets ambi's version of a header only where this HIP has none.
set(ambi_cuda_options -I "${ambi_overlay}/cuda")
set(ambi_hip_options -I "${ambi_overlay}/wrappers" -idirafter "${ambi_overlay}/hip")

# The headers must be those of this ROCm.
function(ambi_find_dependency variable header libraries)
  find_path(${variable}_INCLUDE ${header} PATHS ${ambi_sdk_includes} NO_DEFAULT_PATH)
  find_library(${variable}_LIBRARY NAMES ${libraries} HINTS ${ROCM_PATH} /opt/rocm PATH_SUFFIXES lib)
endfunction()
