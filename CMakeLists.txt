cmake_minimum_required(VERSION 3.25)
project(ambi VERSION 0.2.0 DESCRIPTION "One GPU source for NVIDIA, AMD and the CPU" LANGUAGES C CXX)

set(AMBI_BACKEND auto CACHE STRING "auto, cuda (or nvidia), hip (or amd), cpu")
set(AMBI_ARCHS "" CACHE STRING "Such as 80;90a or gfx90a;gfx942. Empty means CMake's own variable, else the cards found")
set(AMBI_GEMM auto CACHE STRING "The matmul family: auto, generic, nvidia, amd; on the CPU also cpu and cblas")
set(AMBI_CPU_WAVE_SIZE 32 CACHE STRING "The CPU back end's wave size: 32 or 64")
option(AMBI_BUILD_TOOLS "Build ambicc, ambi-info, ambi-bench and ambi-port (needs GLib and Jansson)" ${PROJECT_IS_TOP_LEVEL})
option(AMBI_BUILD_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(AMBI_BUILD_TESTS "Build the tests (needs Criterion)" ${PROJECT_IS_TOP_LEVEL})
option(AMBI_TEST_EVERY_FAMILY "Test each matmul family that the back end can run, not only the chosen one" ON)
option(AMBI_INSTALL "Give cmake --install and CPack their rules" ${PROJECT_IS_TOP_LEVEL})
option(AMBI_CHECK "On the CPU back end, compile every kernel for the checker" OFF)
option(AMBI_STRICT "Compile ambi's own code with -Wall -Wextra -Werror" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
elseif(NOT (AMBI_BUILD_TOOLS OR AMBI_BUILD_EXAMPLES OR AMBI_BUILD_TESTS OR AMBI_INSTALL))
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON) # a project builds only what it uses
endif()

# These reach only ambi's own folders.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_definitions($<$<COMPILE_LANGUAGE:C>:_GNU_SOURCE>)
set(ambi_short_file_names "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=") # so that no installed file names this folder
add_compile_options("$<$<COMPILE_LANGUAGE:C>:${ambi_short_file_names}>")

include(toolchains/cmake/choose_backend.cmake)
include(toolchains/cmake/architectures.cmake)
include(toolchains/cmake/kernels.cmake)
include(toolchains/cmake/dialects.cmake)
include(toolchains/cmake/tests.cmake)
ambi_share_language(CXX)
include(backend/${ambi_backend}/language.cmake) # sets ambi_toolkit and, for a GPU, ambi_archs
include(toolchains/package/folders.cmake)
find_package(Threads REQUIRED)

add_library(ambi_runtime
  backend/common/build_info.c backend/common/errors.c backend/common/launch.c backend/common/occupancy.c
  backend/common/properties.c)
add_library(ambi::runtime ALIAS ambi_runtime)
target_include_directories(ambi_runtime
  PUBLIC include backend/common/include backend/${ambi_backend}/include
  PRIVATE backend/common)
target_link_libraries(ambi_runtime PUBLIC Threads::Threads m)

# Completes ambi_runtime, and sets ambi_platform, ambi_own_kernel_options and
# ambi_strict_kernel_options.
include(backend/${ambi_backend}/backend.cmake)

if(AMBI_CHECK AND NOT TARGET ambi_check)
  message(FATAL_ERROR "AMBI_CHECK needs the CPU back end, with libbacktrace and Jansson, and no sanitizer.")
endif()

# In a project that names no build type, ambi's kernels are still optimised.
list(APPEND ambi_own_kernel_options $<$<CONFIG:>:-O3>)

list(JOIN ambi_archs " " archs_text)
target_compile_definitions(ambi_runtime PRIVATE
  AMBI_BUILT_BACKEND="${ambi_backend}" AMBI_BUILT_PLATFORM="${ambi_platform}"
  AMBI_BUILT_TOOLKIT="${ambi_toolkit}" AMBI_BUILT_ARCHS="${archs_text}")
message(STATUS "ambi: back end ${ambi_backend} (${ambi_backend_reason}), ${ambi_toolkit}, for ${archs_text}")

if(AMBI_STRICT)
  set(strict_c_options "$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Werror>")
  add_compile_options("${strict_c_options}")
  target_compile_options(ambi_runtime PRIVATE "${strict_c_options}")
  list(APPEND ambi_own_kernel_options ${ambi_strict_kernel_options})
endif()

# The targets that are made while this is set are ambi's own libraries, which the matmul must not be linked into.
define_property(TARGET PROPERTY AMBI_IS_OWN_LIBRARY INITIALIZE_FROM_VARIABLE NEXT_AMBI_IS_OWN_LIBRARY)
set(NEXT_AMBI_IS_OWN_LIBRARY TRUE)
add_subdirectory(compat)
if(AMBI_BUILD_TOOLS)
  add_subdirectory(tools/cc)
else()
  add_subdirectory(tools/cc EXCLUDE_FROM_ALL) # ambi_add_kernels needs it for CUDA and HIP source
endif()
add_subdirectory(kernels/gemm)
add_subdirectory(compat/preload)
add_subdirectory(kernels/algorithms)
add_subdirectory(mpi)
unset(NEXT_AMBI_IS_OWN_LIBRARY)
if(AMBI_BUILD_EXAMPLES OR AMBI_BUILD_TESTS)
  enable_testing()
endif()
if(AMBI_BUILD_TOOLS)
  add_subdirectory(tools)
  add_subdirectory(tools/generate)
  add_subdirectory(tools/port)
endif()
if(ambi_backend STREQUAL "hip" AND AMBI_BUILD_TOOLS)
  add_subdirectory(tools/run)
elseif(ambi_backend STREQUAL "hip")
  add_subdirectory(tools/run EXCLUDE_FROM_ALL) # ambi_add_test needs it where there is no card
endif()
include(toolchains/package/libraries.cmake)
if(AMBI_INSTALL)
  include(toolchains/package/install.cmake)
endif()
if(AMBI_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(AMBI_BUILD_TESTS)
  add_subdirectory(tests)
endif()
