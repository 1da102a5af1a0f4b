#include "own_gemm.h"

#include <string.h>

#include "elements.h"
#include "products.h"

enum { WORKSPACE_ALIGNMENT = 16 };

static bool findType(ambiDataType *found, ambiLibraryType type) {
    switch (type) {
    case AMBI_R_32F: *found = ambiF32; return true;
    case AMBI_R_64F: *found = ambiF64; return true;
    case AMBI_R_16F: *found = ambiF16; return true;
    case AMBI_R_16BF: *found = ambiBF16; return true;
    default: return false;
    }
}

/* Sums are in FP32 even where FP16 would do, and TF32 has at least the bits of each 16-bit type. */
ambiBlasStatus_t ambiChooseGemmTypes(ambiGemmDesc *desc, ambiLibraryType input, ambiLibraryType output,
                                     ambiBlasComputeType_t compute) {
    if (!findType(&desc->input, input) || !findType(&desc->output, output) || compute < AMBI_BLAS_COMPUTE_16F ||
        !ambiIsProductOfTypes(input, output, ambiScalarTypeOf(compute, input)))
        return AMBI_BLAS_STATUS_NOT_SUPPORTED;
    const bool mayRound = compute >= AMBI_BLAS_COMPUTE_32F_FAST_16F && compute <= AMBI_BLAS_COMPUTE_32F_FAST_TF32;
    desc->precision = mayRound && desc->input == ambiF32 ? ambiPrecisionTF32 : ambiPrecisionDefault;
    return AMBI_BLAS_STATUS_SUCCESS;
}

/* A refusal by the vendors' BLAS does not become the runtime's last error. */
static ambiBlasStatus_t statusOf(ambiError_t error, bool hadError) {
    const bool isRefusal = error == ambiErrorInvalidValue || error == ambiErrorNotSupported;
    if (isRefusal && !hadError) (void)ambiGetLastError();
    switch (error) {
    case ambiSuccess: return AMBI_BLAS_STATUS_SUCCESS;
    case ambiErrorInvalidValue: return AMBI_BLAS_STATUS_INVALID_VALUE;
    case ambiErrorNotSupported: return AMBI_BLAS_STATUS_NOT_SUPPORTED;
    case ambiErrorMemoryAllocation: return AMBI_BLAS_STATUS_ALLOC_FAILED;
    default: return AMBI_BLAS_STATUS_EXECUTION_FAILED;
    }
}

static ambiError_t readScalar(double *value, const void *scalar, const ambiGemmScalars *scalars, ambiStream_t stream) {
    union {
        float inFloat;
        double inDouble;
    } copy = {.inDouble = 0};
    if (scalars->onDevice) {
        ambiStreamCaptureStatus capture = ambiStreamCaptureStatusNone;
        AMBI_TRY(ambiStreamIsCapturing(stream, &capture));
        if (capture != ambiStreamCaptureStatusNone) return ambiErrorNotSupported;
        AMBI_TRY(ambiMemcpyAsync(&copy, scalar, bytesOf(scalars->type), ambiMemcpyDeviceToHost, stream));
        AMBI_TRY(ambiStreamSynchronize(stream));
    } else {
        memcpy(&copy, scalar, bytesOf(scalars->type));
    }
    *value = ambiLoadComponent(&copy, 0, scalars->type);
    return ambiSuccess;
}

ambiBlasStatus_t ambiGemmForBlas(ambiGemmDesc desc, ambiGemmScalars scalars, const void *a, const void *b, void *c,
                                 ambiStream_t stream) {
    if (!scalars.alpha || !scalars.beta) return AMBI_BLAS_STATUS_INVALID_VALUE;
    if (!desc.workspace || !desc.workspaceBytes || (uintptr_t)desc.workspace % WORKSPACE_ALIGNMENT) {
        desc.workspace = NULL;
        desc.workspaceBytes = 0;
    }
    const bool hadError = ambiPeekAtLastError() != ambiSuccess;
    ambiError_t error = readScalar(&desc.alpha, scalars.alpha, &scalars, stream);
    if (error == ambiSuccess) error = readScalar(&desc.beta, scalars.beta, &scalars, stream);
    if (error == ambiSuccess) error = ambiGemm(&desc, a, b, c, stream);
    return statusOf(error, hadError);
}

ambiBlasStatus_t ambiPlanGemmForBlas(ambiGemmPlan *plan, const ambiGemmDesc *desc, void *anyMatrix) {
    const bool hadError = ambiPeekAtLastError() != ambiSuccess;
    return statusOf(ambiGemmGetPlan(plan, desc, anyMatrix, anyMatrix, anyMatrix), hadError);
}

static ambiBlasStatus_t multiplyByOwnGemm(ambiBlasHandle_t handle, const ambiBlasProduct *p) {
    ambiGemmDesc desc = {.layout = ambiColMajor,
                         .transA = p->transA ? ambiTrans : ambiNoTrans,
                         .transB = p->transB ? ambiTrans : ambiNoTrans,
                         .m = p->m,
                         .n = p->n,
                         .k = p->k,
                         .lda = p->lda,
                         .ldb = p->ldb,
                         .ldc = p->ldc,
                         .batchCount = p->batches,
                         .strideA = p->strideA,
                         .strideB = p->strideB,
                         .strideC = p->strideC,
                         .pointerArrays = p->listed,
                         .workspace = handle->workspace,
                         .workspaceBytes = handle->workspaceBytes};
    const unsigned math = handle->mathMode & ~AMBI_BLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION;
    const bool takesTf32 = math == AMBI_BLAS_TF32_TENSOR_OP_MATH && p->compute == AMBI_BLAS_COMPUTE_32F;
    AMBI_BLAS_TRY(
        ambiChooseGemmTypes(&desc, p->input, p->output, takesTf32 ? AMBI_BLAS_COMPUTE_32F_FAST_TF32 : p->compute));
    const ambiGemmScalars scalars = {p->alpha, p->beta, ambiScalarTypeOf(p->compute, p->input),
                                     handle->pointerMode == AMBI_BLAS_POINTER_MODE_DEVICE};
    return ambiGemmForBlas(desc, scalars, p->a, p->b, (void *)p->c, handle->stream);
}

ambiBlasStatus_t ambiCreateBlasOnOwnGemm(ambiBlasHandle_t *handle) {
    return ambiAllocateBlas(handle, multiplyByOwnGemm);
}
