#include <cublas_v2.h>

#include "../blas.h"

bool vendorGemv(int n, const float *a, const float *x, float *y, ambiStream_t stream) {
    static cublasHandle_t handle;
    const float one = 1, zero = 0;
    return (handle || !cublasCreate(&handle)) && !cublasSetStream(handle, stream) &&
           !cublasSgemv(handle, CUBLAS_OP_T, n, n, &one, a, n, x, 1, &zero, y, 1);
}
