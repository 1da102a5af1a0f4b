/* The macros by which source knows nvcc and its pass. It has no guard, since HIP source has them only within CCCL. */
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
#ifdef AMBI_CUDA_ARCH_LIST
#define __CUDA_ARCH_LIST__ AMBI_CUDA_ARCH_LIST
#else
#define __CUDA_ARCH_LIST__ AMBI_CUDA_ARCH
#endif
#if AMBI_IN_DEVICE_PASS
#define __CUDA_ARCH__ AMBI_CUDA_ARCH
#endif
