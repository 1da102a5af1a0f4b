# CMake's CUDA language with separable compilation, and FindCUDAToolkit for a C++11 host file.
cmake_minimum_required(VERSION 3.25)
project(cuda_language CXX CUDA)
find_package(CUDAToolkit 11 REQUIRED)

add_library(kernels STATIC ../sources/scale.cu ../sources/twice.cu)
target_compile_definitions(kernels PRIVATE SEPARABLE)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON)

add_executable(program ../sources/cuda_main.cpp)
target_compile_definitions(program PRIVATE FOUND_MAJOR=${CUDAToolkit_VERSION_MAJOR})
target_link_libraries(program kernels CUDA::cudart_static)
set_target_properties(program PROPERTIES CXX_STANDARD 11)
