# The vendors' packages, and Thrust in a file for the host's own compiler.
cmake_minimum_required(VERSION 3.25)
project(cccl_packages CXX)
find_package(CUDAToolkit REQUIRED)
find_package(CCCL 2.8 REQUIRED)
find_package(Thrust REQUIRED CONFIG)
thrust_create_target(Thrust)

add_executable(program host.cpp)
target_link_libraries(program Thrust CCCL::libcudacxx CUDA::cudart)
