// It has one pass, since only a kernel's body can tell the sides apart.
__host__ __device__ int fromOnePass(int a, float b) { return a + (int)b; }

__global__ void guarded(int *out) {
#ifdef __CUDA_ARCH__
    *out = 0;
#endif
}
