cmake_minimum_required(VERSION 3.25)
project(starter C)

set(AMBI_REPOSITORY "" CACHE STRING "A git URL to build ambi from. Empty means an installed ambi")
set(AMBI_TAG main CACHE STRING "The branch, tag or commit to take from it")
if(AMBI_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(ambi GIT_REPOSITORY "${AMBI_REPOSITORY}" GIT_TAG "${AMBI_TAG}")
  FetchContent_MakeAvailable(ambi)
else()
  find_package(ambi 0.1 REQUIRED)
endif()

add_executable(scale main.c)
ambi_add_kernels(scale SOURCES scale.cu)

# On a GPU this runs the program. On the CPU it runs at 32 and at 64 lanes, under the checker. For AMD with no
# card, ambi-run executes its machine code.
enable_testing()
ambi_add_test(scale_test SOURCES main.c scale.cu)
