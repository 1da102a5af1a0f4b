/* Code that calls cuBLAS, as a Python extension does. With no device to be seen, each call must reach the stand-in. */
#include "stand_in.h"

enum { LARGE = 4096 };

static Status multiply(void *handle, int size) {
    static float one = 1, a, b, c;
    return cublasSgemm_v2(handle, 0, 0, size, size, size, &one, &a, size, &b, size, &one, &c, size);
}

bool useCublas(void) {
    void *handle = NULL;
    const int before = standIn()->matmuls;
    int failures = cublasCreate_v2(&handle);
    failures += cublasSetStream_v2(handle, NULL);
    failures += multiply(handle, 2);
    failures += multiply(handle, LARGE);
    failures += standInRoutine(handle, LARGE);
    failures += cublasSetMathMode(handle, ABI_CUBLAS_PEDANTIC_MATH);
    failures += multiply(handle, LARGE);
    failures += standInAllocate(1);
    failures += cublasDestroy_v2(handle);
    return failures == 0 && standIn()->matmuls == before + 4;
}
