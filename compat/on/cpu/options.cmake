# The CPU has neither vendor's headers, so both dialects see both of ambi's.
set(ambi_cuda_options -I "${ambi_overlay}/cuda" -I "${ambi_overlay}/hip")
set(ambi_hip_options ${ambi_cuda_options})

# Some distributions keep a library's headers in a folder of its name.
function(ambi_find_dependency variable header libraries)
  find_path(${variable}_INCLUDE ${header} PATH_SUFFIXES ${libraries})
  find_library(${variable}_LIBRARY NAMES ${libraries})
endfunction()
