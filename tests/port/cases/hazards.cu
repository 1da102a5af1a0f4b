// The hazards of CUDA source that do not come from the wave's size.
#include <cuda_runtime.h>
#include <cutlass/cutlass.h> // finds unsupported-library
#include <cublas_v2.h>

#define cudaCheck(call) (void)(call)
enum { cudaModeFast, cudaModeSlow };

__device__ float atomicMax(float *address, float value) { return *address = value; } // finds atomic-overloads
__host__ int side(int x) { return x; }
__device__ int side(int y) { return -y; } // finds host-device-overload

__global__ void __launch_bounds__(256) oneBound(int *lock, int n) {
    if (threadIdx.x == 0)
        while (atomicCAS(lock, 0, 1) != 0) {}
    if (n > 4) __syncthreads();
    asm volatile("" ::: "memory");
}

__global__ void __launch_bounds__(256, 2) twoBounds(int *lock, float4 *out, float scale) { // finds launch-bounds
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700 // finds arch-guard
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(*lock)); // finds inline-assembly
#endif
    while (atomicCAS(lock, 0, 1) != 0); // finds spin-lock
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < 100) {
        __syncthreads(); // finds divergent-barrier
    }
    __shared__ float large[64][256]; // finds shared-size
    float4 splat = {scale};          // finds vector-init
    float4 zeros = {0}, copy = {splat};
    *lock = __any(i);                // finds maskless-warp
    *lock = __dp4a(i, i, i);         // finds missing-intrinsic
    *lock = __reduce_sum(i, i);      // finds missing-intrinsic
    *lock = __uhadd(i, i);           // finds halving-add
    out->x = __fadd_rd(scale, 1);    // finds rounding-intrinsics
    out->y = tex2DLod<int>(0, 0, 0, 0);  // finds unsupported-api
    oneBound<<<1, 1>>>(lock, 0);     // finds unsupported-api
}

__global__ void lastBlock(unsigned *count, float *parts) {
    __threadfence();
    const unsigned ticket = atomicInc(count, gridDim.x); // finds missing-fence
    if (ticket == gridDim.x - 1) parts[0] += parts[1];
}

int main() {
    cudaDeviceProp properties;
    float cudaSeconds = 0, cudaTotal = cudaModeSlow;
    cudaCheck(cudaGetDeviceProperties(&properties, 0));
    cudaSeconds = properties.clockRate + cudaTotal; // finds removed-property
    cudaSeconds = properties.mpsEnabled;            // finds unsupported-api
    cudaThreadSynchronize();                        // finds legacy-name
    cudaMemPrefetchAsync(nullptr, 0, 0);            // finds changed-signature
    cudaMipmappedArray_t image;                     // finds unsupported-api
    cuLinkDestroy(0);                                  // finds unsupported-api
    cublasSgemm(0);
    cublasXtSgemm(0); // finds unsupported-api
}
