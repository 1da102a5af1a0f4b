# Both dialects see CUDA's own headers through the wrappers, and ambi's HIP.
set(ambi_cuda_options -I "${ambi_overlay}/wrappers" -I "${ambi_overlay}/hip")
set(ambi_hip_options ${ambi_cuda_options})

# FindCUDAToolkit has looked for each of the toolkit's libraries. NCCL is installed apart.
function(ambi_find_dependency variable header library)
  if(TARGET CUDA::${library})
    get_target_property(folders CUDA::${library} INTERFACE_INCLUDE_DIRECTORIES)
    find_path(${variable}_INCLUDE ${header} PATHS ${folders} NO_DEFAULT_PATH)
    set(${variable}_LIBRARY "${CUDA_${library}_LIBRARY}" CACHE FILEPATH "")
  elseif(library STREQUAL "nccl")
    find_path(${variable}_INCLUDE ${header} HINTS ${CUDAToolkit_INCLUDE_DIRS})
    find_library(${variable}_LIBRARY ${library} HINTS "${CUDAToolkit_LIBRARY_DIR}")
  endif()
endfunction()
