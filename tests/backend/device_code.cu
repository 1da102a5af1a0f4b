/* Kernels whose AMD code amd_code.sh reads, in each dialect. */
#if !defined(AMBI_DIALECT_CUDA) && !defined(AMBI_DIALECT_HIP)
#include <ambi/ambi.h>
#endif

#define KERNEL extern "C" __global__ void

KERNEL addFloat(float *p) { p[1] = atomicAdd(p, 1.0f); }
KERNEL addDoubleForHost(double *p) { p[1] = atomicAdd_system(p, 1.0); }
KERNEL orForHost(int *p) { p[1] = atomicOr_system(p, 1); }
KERNEL maxForHost(int *p) { p[1] = atomicMax_system(p, 1); }
KERNEL increment(unsigned *p) { p[1] = atomicInc(p, 9u); }
KERNEL addInteger(int *p) { p[1] = atomicAdd(p, p[2]); }
KERNEL addUnsafely(float *p) { unsafeAtomicAdd(p + threadIdx.x, 1.0f); }

KERNEL pollDevice(const int *flag) {
    while (__ldcg(flag + threadIdx.x) == 0) {}
}
KERNEL pollHost(const short *flag) {
    while (__ldcv(flag + threadIdx.x) == 0) {}
}
KERNEL pollVector(const float4 *flag) {
    while (__ldcg(flag + threadIdx.x).w == 0) {}
}
KERNEL storeTwice(int *flag) {
    __stwt(flag, 1);
    __nanosleep(1);
    __stcg(flag + 1, 2);
}

KERNEL readClocks(long long *p) { *p = clock64() + clock(); }

KERNEL sizeByWarp(int *p) {
    int lanes[warpSize];
    static_assert(sizeof lanes >= 32 * sizeof(int), "warpSize is a constant");
    *p = sizeof lanes;
}
