# The CUDA back end: CUDA 12 or 13, through CMake's CUDA language.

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

ambi_choose_archs("${cards}" 80 90a)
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

foreach(part device errors launch memory)
  target_sources(ambi_runtime PRIVATE "${CMAKE_CURRENT_LIST_DIR}/${part}.c")
endforeach()
# CUDA 13 deprecates double4 and long4, which are the portable names.
target_compile_definitions(ambi_runtime PUBLIC __NV_NO_VECTOR_DEPRECATION_DIAG)
target_link_libraries(ambi_runtime PUBLIC CUDA::cudart_static)
set_property(GLOBAL PROPERTY AMBI_CUDA_ARCHS "${ambi_archs}")

set(ambi_platform NVIDIA)
set(ambi_toolkit "CUDA ${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR}")
set(ambi_gemm_family nvidia)
set(ambi_own_kernel_options -Xcompiler=-fno-exceptions,-fno-threadsafe-statics)
set(ambi_strict_kernel_options -Xcompiler=-Wall,-Wextra,-Werror -Werror=all-warnings)

function(ambi_backend_add_kernels target sources options wave_size)
  get_property(archs GLOBAL PROPERTY AMBI_CUDA_ARCHS)
  set_target_properties(${target} PROPERTIES CUDA_ARCHITECTURES "${archs}")
  ambi_add_sources_as(CUDA ${target} "${sources}" "${options}")
endfunction()
