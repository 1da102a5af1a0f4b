/* cuBLAS's matmuls. */
#include "gemm_forms.h"
#include "handles.h"

static Outcome describe(Call *call, Version version, const GemmArguments *given) {
    *call = (Call){.desc = {.layout = ambiColMajor,
                            .transA = given->transA == ABI_CUBLAS_OP_N ? ambiNoTrans : ambiTrans,
                            .transB = given->transB == ABI_CUBLAS_OP_N ? ambiNoTrans : ambiTrans,
                            .m = given->m,
                            .n = given->n,
                            .k = given->k,
                            .lda = given->lda,
                            .ldb = given->ldb,
                            .ldc = given->ldc,
                            .batchCount = given->batches,
                            .strideA = given->strideA,
                            .strideB = given->strideB,
                            .strideC = given->strideC,
                            .pointerArrays = given->hasPointerArrays},
                   .a = given->a,
                   .b = given->b,
                   .c = given->c};
    if (given->typeA != given->typeC || given->typeB != given->typeC) return OTHER_TYPE;
    TRY_STEP(describeType(call, given->typeC));
    TRY_STEP(judgeCompute(call, given->compute));
    TRY_STEP(judgeSize(call));
    const bool leavesChoice =
        given->algorithm == ABI_CUBLAS_GEMM_DEFAULT || given->algorithm == ABI_CUBLAS_GEMM_DEFAULT_TENSOR_OP;
    if (!leavesChoice || !isOperation(given->transA) || !isOperation(given->transB)) return NOT_UNDERSTOOD;
    return describeHandle(call, version, given->handle, given->alpha, given->beta);
}

#define INTERPOSE_GEMM(name, FORM, Size, ...)                                                                          \
    INTERPOSE(libcublas, name, (FORM(AS_PARAMETER, Size)), (FORM(AS_ARGUMENT, Size))) {                                \
        const GemmArguments given = {FORM(AS_FIELD, Size), __VA_ARGS__};                                               \
        Call call;                                                                                                     \
        if (take(&call, describe(&call, caller.version, &given))) return call.status;                                  \
        return finishForwarding(&call, real_##name(caller.version, FORM(AS_ARGUMENT, Size)));                          \
    }

GEMM_FORMS(INTERPOSE_GEMM)
