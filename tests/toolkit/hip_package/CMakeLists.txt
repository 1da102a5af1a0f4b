# ROCm's package alone, with hipcc as the C++ compiler.
cmake_minimum_required(VERSION 3.16)
project(hip_package C CXX)
find_package(hip REQUIRED)
find_package(hiprand REQUIRED)

add_executable(program ../sources/hip_main.c ../sources/scale.hip)
set_source_files_properties(../sources/scale.hip PROPERTIES LANGUAGE CXX)
target_link_libraries(program hip::device hip::hiprand)
