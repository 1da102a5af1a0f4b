cmake_minimum_required(VERSION 3.25)
project(scale C)

add_subdirectory("${AMBI_SOURCE}" ambi)

add_executable(scale main.c)
ambi_add_kernels(scale SOURCES "${KERNEL}")
