cmake_minimum_required(VERSION 3.25)
project(scale C)

add_subdirectory("${AMBI_SOURCE}" ambi)

add_executable(scale main.c)
ambi_add_kernels(scale SOURCES "${KERNEL}")

add_executable(dialects EXCLUDE_FROM_ALL)
ambi_add_kernels(dialects SOURCES "${AMBI_SOURCE}/tests/cases/correct/warp32_scan.cu"
  "${AMBI_SOURCE}/tests/scripts/makefile_project/fill.hip" WAVE_SIZE 64)
