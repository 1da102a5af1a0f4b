/* To nvcc, HIP source is CUDA source already. */
