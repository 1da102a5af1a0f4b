/* What reaches the back end's library through a handle. It is apart from context.c and products.c, so that a program
 * whose handles are on ambiGemm links none of that library. */
#include "products.h"

ambiBlasStatus_t ambiOpenBlasLibrary(ambiBlasHandle_t handle) {
    AMBI_BLAS_REQUIRE_HANDLE();
    if (handle->close) return AMBI_BLAS_STATUS_SUCCESS;
    AMBI_BLAS_TRY(ambiBackendBlasOpen(handle));
    handle->configure = ambiBackendBlasConfigure;
    handle->close = ambiBackendBlasClose;
    return ambiBackendBlasConfigure(handle);
}

ambiBlasStatus_t ambiBlasCreate(ambiBlasHandle_t *handle) {
    if (!handle) return AMBI_BLAS_STATUS_INVALID_VALUE;
    ambiBlasHandle_t created = NULL;
    AMBI_BLAS_TRY(ambiAllocateBlas(&created, ambiBackendBlasMultiply));
    const ambiBlasStatus_t status = ambiOpenBlasLibrary(created);
    if (status == AMBI_BLAS_STATUS_SUCCESS) *handle = created;
    else ambiBlasDestroy(created);
    return status;
}

/* ambiGemm has no complex types, so these go to the library on any handle. */
static ambiBlasStatus_t multiplyInLibrary(ambiBlasHandle_t handle, const ambiBlasProduct *product) {
    AMBI_BLAS_TRY(ambiOpenBlasLibrary(handle));
    return ambiBackendBlasMultiply(handle, product);
}

TYPED_PRODUCTS(C, AMBI_C_32F, multiplyInLibrary)
TYPED_PRODUCTS(Z, AMBI_C_64F, multiplyInLibrary)
