# The old FindCUDA.
cmake_minimum_required(VERSION 3.10)
project(find_cuda CXX)
find_package(CUDA 10 REQUIRED)

string(APPEND CMAKE_CXX_FLAGS " -std=c++14") # which reaches nvcc as an option for its host compiler
list(APPEND CUDA_NVCC_FLAGS -O2 -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=compute_80)
cuda_add_executable(program ../sources/cuda_main.cpp ../sources/scale.cu)
