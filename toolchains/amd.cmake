# Builds for AMD with CMAKE_HIP_COMPILER if set (ROCm's clang++ or hipcc), else with the clang in ROCM_PATH or
# /opt/rocm, else with the hipcc on the PATH.
set(AMBI_BACKEND hip CACHE STRING "auto, cuda (or nvidia), hip (or amd), cpu")
