# Kernels for NVIDIA: finds CUDA 12 or 13, and compiles through CMake's CUDA language.

if(NOT CMAKE_CUDA_COMPILER AND DEFINED ENV{CUDACXX})
  set(CMAKE_CUDA_COMPILER "$ENV{CUDACXX}" CACHE FILEPATH "")
elseif(NOT CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_COMPILER "${AMBI_NVCC}" CACHE FILEPATH "" FORCE)
endif()
execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-code OUTPUT_VARIABLE known_archs RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "The CUDA back end needs nvcc, and none runs here. Install the CUDA Toolkit 12 or 13, "
    "point CMAKE_CUDA_COMPILER at its nvcc, or choose AMBI_BACKEND=cpu.")
endif()
string(REGEX MATCHALL "[0-9]+" known_archs "${known_archs}")

# A card newer than the toolkit runs the PTX of the newest architecture that the toolkit knows.
list(SORT known_archs COMPARE NATURAL)
list(GET known_archs -1 newest_known)
set(cards "")
foreach(card IN LISTS ambi_nvidia_cards)
  if(card GREATER newest_known)
    set(card ${newest_known})
  endif()
  list(APPEND cards ${card})
endforeach()

ambi_choose_archs("${cards}" 80 90)
list(TRANSFORM ambi_archs REPLACE "^sm_" "")
foreach(arch IN LISTS ambi_archs)
  string(REGEX REPLACE "[af]$" "" number "${arch}")
  if(NOT number IN_LIST known_archs OR number LESS 70)
    list(FILTER known_archs EXCLUDE REGEX "^[56].$")
    list(JOIN known_archs " " known_archs)
    message(FATAL_ERROR "AMBI_ARCHS: '${arch}' is not an architecture that ambi and this nvcc support. "
      "Choose from: ${known_archs}")
  endif()
endforeach()

enable_language(CUDA)
ambi_share_language(CUDA)
if(CMAKE_CUDA_COMPILER_VERSION VERSION_LESS 12)
  message(FATAL_ERROR "ambi needs CUDA 12 or later, and ${CMAKE_CUDA_COMPILER} is ${CMAKE_CUDA_COMPILER_VERSION}.")
endif()
find_package(CUDAToolkit REQUIRED GLOBAL)
set(ambi_toolkit "CUDA ${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR}")
set_property(GLOBAL PROPERTY AMBI_CUDA_ARCHS "${ambi_archs}")

# ambi launches its callers' kernels, so they must share the copy of CUDA's runtime that those are registered with.
if(BUILD_SHARED_LIBS)
  set(ambi_cudart cudart)
  set_property(GLOBAL PROPERTY AMBI_CUDA_PROPERTIES CUDA_RUNTIME_LIBRARY Shared)
  # CMake takes nvcc's own folders to be on the loader's path.
  target_link_options(CUDA::cudart INTERFACE "$<HOST_LINK:LINKER:-rpath$<COMMA>${CUDAToolkit_LIBRARY_DIR}>")
else()
  set(ambi_cudart cudart_static)
endif()

function(ambi_backend_add_kernels target sources options wave_size)
  get_property(archs GLOBAL PROPERTY AMBI_CUDA_ARCHS)
  get_property(properties GLOBAL PROPERTY AMBI_CUDA_PROPERTIES)
  set_target_properties(${target} PROPERTIES CUDA_ARCHITECTURES "${archs}" ${properties})
  ambi_add_sources_as(CUDA ${target} "${sources}" "${options}")
endfunction()
