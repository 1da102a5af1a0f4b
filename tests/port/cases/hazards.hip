// The hazards of HIP source that do not come from the wave's size.
#include <hip/hip_runtime.h>
#include <rocrand/rocrand.h> // finds unsupported-library
#ifdef __HIP_PLATFORM_HCC__  // finds legacy-name
#endif

__global__ void kernel(hipLaunchParm, float *out) { // finds legacy-name
    HIP_DYNAMIC_SHARED(float, shared)               // finds legacy-name
#if __AMDGCN_WAVEFRONT_SIZE == 64                   // finds wavefront-macro
    *out = __shfl_xor(*out, 32);
#endif
#ifdef __gfx90a__ // finds arch-guard
    *out = 1;
#endif
    asm("v_mov_b32 %0, 1" : "=v"(*out)); // finds inline-assembly
    __builtin_amdgcn_s_sethalt(1);       // finds unsupported-api
    unsafeAtomicAdd(out, 1);             // finds unsafe-atomics
    *out = float4(2.0f).y;               // finds vector-init
    hip_bfloat16 old;                    // finds bfloat16
    __hip_fp8_e4m3_fnuz small;           // finds fp8-format
}

int main() {
    hipDeviceProp_t properties;
    hipLinkState_t link; // finds unsupported-api
    hipMemcpyHtoD(nullptr, nullptr, 0);
    return properties.gcnArch; // finds removed-property
}
