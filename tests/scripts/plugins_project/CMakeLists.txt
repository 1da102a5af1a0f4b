# Libraries that share one runtime with each other, and with a program that loads them; and a cast in native source.
cmake_minimum_required(VERSION 3.25)
project(plugins C)
find_package(ambi REQUIRED)

set(sources "${CMAKE_CURRENT_SOURCE_DIR}/../../cases/scripts/two_libraries")
add_library(a SHARED)
ambi_add_kernels(a SOURCES "${sources}/a.cu")
add_library(b MODULE)
ambi_add_kernels(b SOURCES "${sources}/b.cu")
add_executable(both "${sources}/main.c")
add_executable(loader)
ambi_add_kernels(loader SOURCES "${sources}/loader.cu" DIALECT cuda)

add_executable(cast)
ambi_add_kernels(cast SOURCES cast.cu)
