# Fills cccl/ in the overlay, from which tools/cc/cccl.c picks the folders that a file needs:
#
#   cccl/library/   links to CCCL's own four folders, which may lie among CUDA's other headers
#   cccl/wrappers/  what stands in front of a few of its headers, on AMD and the CPU

if(ambi_backend STREQUAL "cuda") # nvcc has its own
  return()
endif()

ambi_overlay_root("${CMAKE_CURRENT_LIST_DIR}/wrappers" cccl/wrappers)

find_program(nvcc nvcc NO_CACHE)
get_filename_component(nvcc_folder "${nvcc}" DIRECTORY)
find_path(AMBI_CCCL_INCLUDE cuda/std/__cccl/execution_space.h
  PATHS ENV CUDA_HOME ENV CUDA_PATH ${CUDAToolkit_ROOT} "${nvcc_folder}/.." /usr/local/cuda /opt/cuda
  PATH_SUFFIXES cccl include/cccl include
  DOC "The folder that holds NVIDIA's cub/, cuda/, nv/ and thrust/")
mark_as_advanced(AMBI_CCCL_INCLUDE)
if(NOT EXISTS "${AMBI_CCCL_INCLUDE}/thrust")
  message(STATUS "ambi: CUB, Thrust and libcu++ are left out, since CCCL was not found; see docs/cccl.md")
  return()
endif()

file(MAKE_DIRECTORY "${ambi_overlay}/cccl/library")
foreach(part cub cuda nv thrust)
  file(CREATE_LINK "${AMBI_CCCL_INCLUDE}/${part}" "${ambi_overlay}/cccl/library/${part}" SYMBOLIC)
endforeach()
if(AMBI_INSTALL AND AMBI_BUILD_TOOLS)
  install(DIRECTORY "${ambi_overlay}/cccl/library" DESTINATION "${ambi_dialects_folder}/cccl")
endif()
