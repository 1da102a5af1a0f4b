# CMake's HIP language, and ROCm's package for a host file in C.
cmake_minimum_required(VERSION 3.25)
project(hip_language C HIP)
find_package(hip 5 REQUIRED HINTS "${CMAKE_HIP_COMPILER_ROCM_ROOT}")

add_executable(program ../sources/hip_main.c ../sources/scale.hip)
target_link_libraries(program hip::host)
