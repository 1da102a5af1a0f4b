# Builds for NVIDIA with nvcc: CMAKE_CUDA_COMPILER if set, else the one on the PATH or in /usr/local/cuda.
set(AMBI_BACKEND cuda CACHE STRING "auto, cuda (or nvidia), hip (or amd), cpu")
