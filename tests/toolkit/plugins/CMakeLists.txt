# Two libraries that a program loads, and that must share one runtime. The C++ compiler links one of them.
cmake_minimum_required(VERSION 3.25)
project(plugins C CXX CUDA)

set(CMAKE_CUDA_STANDARD 17)
add_library(a MODULE ${SOURCES}/a.cu)
add_library(b MODULE ${SOURCES}/b.cu)
set_target_properties(b PROPERTIES LINKER_LANGUAGE CXX)
add_executable(program ${SOURCES}/main.c)
target_link_libraries(program ${CMAKE_DL_LIBS})
