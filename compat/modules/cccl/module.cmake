# Fills cccl/ in the overlay, from which tools/cc/cccl.c picks the folders that a file needs:
#
#   cccl/library/    links to CCCL's own four folders, which may lie among CUDA's other headers
#   cccl/wrappers/   what stands in front of a few of its headers, on AMD and the CPU
#   cccl/for_hip/    hipCUB's and rocThrust's names, on NVIDIA and the CPU
#   cccl/forwarded/  the rest of their headers, one for each of CCCL's

# For each header of CCCL's that the patterns match, writes one whose name has `from` replaced. In the text, @name@ is
# CCCL's name.
function(ambi_forward_cccl library patterns from to text)
  list(TRANSFORM patterns PREPEND "${library}/")
  file(GLOB names RELATIVE "${library}" ${patterns})
  foreach(name IN LISTS names)
    string(REGEX REPLACE "${from}" "${to}" ours "${name}")
    string(CONFIGURE "${text}" content @ONLY)
    file(WRITE "${ambi_overlay}/cccl/forwarded/${ours}" "#pragma GCC system_header\n${content}")
  endforeach()
endfunction()

if(ambi_backend STREQUAL "cuda")
  find_path(AMBI_CCCL_INCLUDE cub/cub.cuh PATHS ${ambi_sdk_includes} PATH_SUFFIXES cccl NO_DEFAULT_PATH)
else()
  ambi_overlay_root("${CMAKE_CURRENT_LIST_DIR}/wrappers" cccl/wrappers)
  find_program(nvcc nvcc NO_CACHE)
  get_filename_component(nvcc_folder "${nvcc}" DIRECTORY)
  find_path(AMBI_CCCL_INCLUDE cuda/std/__cccl/execution_space.h
    PATHS ENV CUDA_HOME ENV CUDA_PATH ${CUDAToolkit_ROOT} "${nvcc_folder}/.." /usr/local/cuda /opt/cuda
    PATH_SUFFIXES cccl include/cccl include
    DOC "The folder that holds NVIDIA's cub/, cuda/, nv/ and thrust/")
endif()
mark_as_advanced(AMBI_CCCL_INCLUDE)
if(NOT EXISTS "${AMBI_CCCL_INCLUDE}/thrust")
  message(STATUS "ambi: CUB, Thrust and libcu++ are left out, since CCCL was not found; see docs/cccl.md")
  return()
endif()

set(made "")
if(NOT ambi_backend STREQUAL "cuda") # where nvcc finds it
  list(APPEND made library)
  file(MAKE_DIRECTORY "${ambi_overlay}/cccl/library")
  foreach(part cub cuda nv thrust)
    file(CREATE_LINK "${AMBI_CCCL_INCLUDE}/${part}" "${ambi_overlay}/cccl/library/${part}" SYMBOLIC)
  endforeach()
endif()

if(NOT ambi_backend STREQUAL "hip")
  list(APPEND made forwarded)
  ambi_overlay_root("${CMAKE_CURRENT_LIST_DIR}/for_hip" cccl/for_hip)
  ambi_forward_cccl("${AMBI_CCCL_INCLUDE}" "cub/config.cuh;cub/util_*.cuh;cub/*/*.cuh" "^cub/(.*)cuh$" "hipcub/\\1hpp"
    "#include <hipcub/hipcub.hpp>\n")
  ambi_forward_cccl("${AMBI_CCCL_INCLUDE}" "thrust/system/cuda/*.h" /cuda/ /hip/ "#include <@name@>\n")
endif()

if(ambi_backend STREQUAL "cpu")
  ambi_forward_cccl("${AMBI_CCCL_INCLUDE}" "thrust/*.h;thrust/*/*.h;thrust/system/*/*.h" thrust/ thrust/
    "#pragma once\n#include <ambi/on/enter_cccl.h>\n#include_next <@name@>\n#include <ambi/on/leave_cccl.h>\n")
endif()

if(AMBI_INSTALL AND AMBI_BUILD_TOOLS)
  list(TRANSFORM made PREPEND "${ambi_overlay}/cccl/")
  install(DIRECTORY ${made} DESTINATION "${ambi_dialects_folder}/cccl")
endif()
