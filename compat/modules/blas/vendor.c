/* The calls passed on to cuBLAS or hipBLAS, which differ only in their prefixes. The back end's vendor.h gives
 * those, and says which permissions to use less precision its library takes. */
#include "vendor.h"

#define BLAS_TYPE VENDOR
#define BLAS_CONSTANT CONSTANT

#include "context.h"
#include "vendor_choices.h"
#include "vendor_elements.h"

#define SAME_STATUS(name)                                                                                              \
    case CONSTANT(STATUS_##name): return AMBI_BLAS_STATUS_##name

static ambiBlasStatus_t fromVendor(VENDOR(Status_t) status) {
    switch (status) {
        SAME_STATUS(SUCCESS);
        SAME_STATUS(NOT_INITIALIZED);
        SAME_STATUS(ALLOC_FAILED);
        SAME_STATUS(INVALID_VALUE);
        SAME_STATUS(ARCH_MISMATCH);
        SAME_STATUS(MAPPING_ERROR);
        SAME_STATUS(EXECUTION_FAILED);
        SAME_STATUS(INTERNAL_ERROR);
        SAME_STATUS(NOT_SUPPORTED);
    default: return AMBI_BLAS_STATUS_UNKNOWN;
    }
}

ambiBlasStatus_t ambiBackendBlasOpen(ambiBlasHandle_t handle) {
    VENDOR(Handle_t) own = NULL;
    const ambiBlasStatus_t status = fromVendor(VENDOR(Create)(&own));
    handle->vendor = own;
    return status;
}

ambiBlasStatus_t ambiBackendBlasClose(ambiBlasHandle_t handle) { return fromVendor(VENDOR(Destroy)(handle->vendor)); }

ambiBlasStatus_t ambiBackendBlasConfigure(ambiBlasHandle_t handle) {
    const bool onDevice = handle->pointerMode == AMBI_BLAS_POINTER_MODE_DEVICE;
    VENDOR(Status_t) status = VENDOR(SetStream)(handle->vendor, handle->stream);
    if (!status)
        status = VENDOR(SetPointerMode)(handle->vendor,
                                        onDevice ? CONSTANT(POINTER_MODE_DEVICE) : CONSTANT(POINTER_MODE_HOST));
    if (!status && handle->workspace) status = setWorkspace(handle->vendor, handle->workspace, handle->workspaceBytes);
    return fromVendor(status ? status : setMathMode(handle->vendor, handle->mathMode));
}

ambiBlasStatus_t ambiBackendBlasMultiply(ambiBlasHandle_t handle, const ambiBlasProduct *product) {
    const ambiBlasProduct p = *product;
    const DataType input = vendorDataType(p.input), output = vendorDataType(p.output);
    const VENDOR(ComputeType_t) compute = p.compute <= AMBI_BLAS_COMPUTE_16F_PEDANTIC ? CONSTANT(COMPUTE_16F)
                                          : p.compute >= AMBI_BLAS_COMPUTE_32I        ? CONSTANT(COMPUTE_32I)
                                          : p.compute >= AMBI_BLAS_COMPUTE_64F        ? CONSTANT(COMPUTE_64F)
                                                                                      : singlePrecision(p.compute);
    const VENDOR(Operation_t) transA = vendorOperation(p.transA), transB = vendorOperation(p.transB);
    if (p.listed)
        return fromVendor(VENDOR(GemmBatchedEx)(handle->vendor, transA, transB, p.m, p.n, p.k, p.alpha, (void *)p.a,
                                                input, p.lda, (void *)p.b, input, p.ldb, p.beta, (void *)p.c, output,
                                                p.ldc, p.batches, compute, CONSTANT(GEMM_DEFAULT)));
    if (p.batches == 1)
        return fromVendor(VENDOR(GemmEx)(handle->vendor, transA, transB, p.m, p.n, p.k, p.alpha, p.a, input, p.lda, p.b,
                                         input, p.ldb, p.beta, (void *)p.c, output, p.ldc, compute,
                                         CONSTANT(GEMM_DEFAULT)));
    return fromVendor(VENDOR(GemmStridedBatchedEx)(
        handle->vendor, transA, transB, p.m, p.n, p.k, p.alpha, p.a, input, p.lda, p.strideA, p.b, input, p.ldb,
        p.strideB, p.beta, (void *)p.c, output, p.ldc, p.strideC, p.batches, compute, CONSTANT(GEMM_DEFAULT)));
}

#define IGNORE(type, name)
#define CHECK_CHOICE(kind, name)                                                                                       \
    if (!AMBI_BLAS_IS_##kind(name)) return AMBI_BLAS_STATUS_INVALID_VALUE;
/* hipBLAS's getri only reads its pivots, but does not say so. */
#define PASS(type, name) , _Generic(name, const int * : (int *)(intptr_t)(name), default : name)
#define PASS_CHOICE(kind, name) , vendor##kind(name)
#define AMBI_BLAS_WITHOUT_PRODUCTS
#define AMBI_BLAS_CALL(name, family, element, scalar, cblas)                                                           \
    AMBI_BLAS_SIGNATURE(name, family, element, scalar) {                                                               \
        AMBI_BLAS_TRY(ambiOpenBlasLibrary(handle));                                                                    \
        AMBI_BLAS_##family(IGNORE, CHECK_CHOICE, , );                                                                  \
        return fromVendor(VENDOR(name)(handle->vendor AMBI_BLAS_##family(PASS, PASS_CHOICE, , )));                     \
    }
#include <ambi/dialect/blas.def>
#include <ambi/dialect/blas_extensions.def>
#include <ambi/dialect/blas_matrices.def>
