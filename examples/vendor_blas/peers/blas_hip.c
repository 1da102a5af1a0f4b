#include <hipblas/hipblas.h>

#include "../blas.h"

bool vendorGemv(int n, const float *a, const float *x, float *y, ambiStream_t stream) {
    static hipblasHandle_t handle;
    const float one = 1, zero = 0;
    return (handle || !hipblasCreate(&handle)) && !hipblasSetStream(handle, stream) &&
           !hipblasSgemv(handle, HIPBLAS_OP_T, n, n, &one, a, n, x, 1, &zero, y, 1);
}
