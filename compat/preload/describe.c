/* The steps of describing a call that cuBLAS and cuBLASLt share. None touches the device. */
#include "call.h"
#include "settings.h"

/* About 80 microseconds of an H100's SGEMM. A split product is several launches, which would hold up a program of
 * smaller products on the host, however fast they ran on the card. */
static const double leastOperations = 4e9;

Outcome describeType(Call *call, int type) {
    if (type != ABI_CUDA_R_32F && type != ABI_CUDA_R_64F) return OTHER_TYPE;
    call->desc.input = call->desc.output = type == ABI_CUDA_R_32F ? ambiF32 : ambiF64;
    return TAKEN;
}

Outcome judgeCompute(const Call *call, int compute) {
    const bool isSingle = call->desc.input == ambiF32;
    if (compute == ABI_CUBLAS_COMPUTE_32F_PEDANTIC || compute == ABI_CUBLAS_COMPUTE_64F_PEDANTIC) return PEDANTIC;
    if (compute != (isSingle ? ABI_CUBLAS_COMPUTE_32F : ABI_CUBLAS_COMPUTE_64F)) return OTHER_MATH;
    return (isSingle ? settings()->overridesSingle : settings()->overridesDouble) ? OTHER_MATH : TAKEN;
}

Outcome judgeSize(const Call *call) { return operationsOf(&call->desc) < leastOperations ? SMALL : TAKEN; }

/* Reading scalars from the device would wait for the stream, and fix values that a graph should read anew. */
Outcome describeScalars(Call *call, int pointerMode, const void *alpha, const void *beta) {
    if (pointerMode != ABI_CUBLAS_POINTER_MODE_HOST) return DEVICE_SCALARS;
    if (!alpha || !beta) return NOT_UNDERSTOOD;
    const bool isSingle = call->desc.input == ambiF32;
    call->desc.alpha = isSingle ? *(const float *)alpha : *(const double *)alpha;
    call->desc.beta = isSingle ? *(const float *)beta : *(const double *)beta;
    return TAKEN;
}
