# The generated program on the CPU back end, at both wave sizes. A tree has one back end, so this is a project apart.
cmake_minimum_required(VERSION 3.25)
project(oracle C CXX)

set(AMBI_BACKEND cpu CACHE STRING "")
add_subdirectory(../../.. ambi)

foreach(wave 32 64)
  add_executable(wave${wave})
  target_include_directories(wave${wave} PRIVATE ..)
  ambi_add_kernels(wave${wave} SOURCES "${GENERATED}" WAVE_SIZE ${wave} OPTIONS -O0 -ffp-contract=off)
endforeach()
