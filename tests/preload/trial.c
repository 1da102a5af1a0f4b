#include "trial.h"

enum { GAP = 4 }; /* which keeps the alignment that cuBLASLt's epilogues want */

_Thread_local Outcome lastOutcome;

void __real_countCall(Outcome outcome, const ambiGemmDesc *desc);
void __wrap_countCall(Outcome outcome, const ambiGemmDesc *desc) {
    lastOutcome = outcome;
    __real_countCall(outcome, desc);
}

static size_t bytesOf(int type) { return type == ABI_CUDA_R_32F ? sizeof(float) : sizeof(double); }

static uint32_t scramble(uint32_t seed) {
    seed = (seed ^ seed >> 15) * 0x9E3779B1U;
    return (seed ^ seed >> 13) * 0x85EBCA6BU >> 8;
}

/* Matrices of one shape are equal. */
TrialMatrix makeMatrix(int type, int rows, int columns) {
    TrialMatrix matrix = {NULL, rows, columns, rows + GAP, (int64_t)(rows + GAP) * (columns + GAP)};
    const uint32_t count = (uint32_t)matrix.stride * TRIAL_BATCHES;
    ASSERT_OK(ambiMallocManaged(&matrix.values, count * bytesOf(type), ambiMemAttachGlobal));
    for (uint32_t i = 0; i < count; i++) {
        const int value = (int)(scramble(i + count) % 9) - 4;
        if (type == ABI_CUDA_R_32F) ((float *)matrix.values)[i] = (float)value;
        else ((double *)matrix.values)[i] = value;
    }
    return matrix;
}

double valueAt(const TrialMatrix *matrix, int type, int product, int row, int column) {
    const int64_t index = product * matrix->stride + (int64_t)column * matrix->pitch + row;
    return type == ABI_CUDA_R_32F ? ((float *)matrix->values)[index] : ((double *)matrix->values)[index];
}

void beginTrial(Trial *trial, int type, int transA, int transB, int batches) {
    const int m = trialSizes.m, n = trialSizes.n, k = trialSizes.k;
    const bool isSingle = type == ABI_CUDA_R_32F;
    *trial = (Trial){.a = makeMatrix(type, transA ? k : m, transA ? m : k),
                     .b = makeMatrix(type, transB ? n : k, transB ? k : n),
                     .c = makeMatrix(type, m, n),
                     .oldC = makeMatrix(type, m, n),
                     .pointers = managedMemory(sizeof(void *[3][TRIAL_BATCHES])),
                     .alpha = 0x1p-7,
                     .beta = -0.5};
    trial->singles[0] = (float)trial->alpha;
    trial->singles[1] = (float)trial->beta;
    const TrialMatrix *matrices[] = {&trial->a, &trial->b, &trial->c};
    for (int i = 0; i < 3 * TRIAL_BATCHES; i++) {
        const TrialMatrix *matrix = matrices[i / TRIAL_BATCHES];
        trial->pointers[i] = (char *)matrix->values + i % TRIAL_BATCHES * (size_t)matrix->stride * bytesOf(type);
    }
    trial->arguments = (GemmArguments){.transA = transA,
                                       .transB = transB,
                                       .m = m,
                                       .n = n,
                                       .k = k,
                                       .lda = trial->a.pitch,
                                       .ldb = trial->b.pitch,
                                       .ldc = trial->c.pitch,
                                       .alpha = isSingle ? (void *)&trial->singles[0] : &trial->alpha,
                                       .beta = isSingle ? (void *)&trial->singles[1] : &trial->beta,
                                       .a = trial->a.values,
                                       .b = trial->b.values,
                                       .c = trial->c.values,
                                       .typeA = type,
                                       .typeB = type,
                                       .typeC = type,
                                       .compute = plainComputeType(type),
                                       .algorithm = ABI_CUBLAS_GEMM_DEFAULT,
                                       .batches = batches,
                                       .strideA = trial->a.stride,
                                       .strideB = trial->b.stride,
                                       .strideC = trial->c.stride};
    cr_assert_eq(cublasCreate_v2(&trial->arguments.handle), ABI_CUBLAS_STATUS_SUCCESS);
}

void endTrial(Trial *trial) {
    cr_assert_eq(cublasDestroy_v2(trial->arguments.handle), ABI_CUBLAS_STATUS_SUCCESS);
    void *const blocks[] = {trial->a.values, trial->b.values, trial->c.values, trial->oldC.values, trial->pointers};
    for (int i = 0; i < LENGTH(blocks); i++) ASSERT_OK(ambiFree(blocks[i]));
}

Status callGemm(const Trial *trial, const char *name) {
    GemmArguments given = trial->arguments;
    if (strstr(name, "Batched") && !strstr(name, "Strided")) {
        given.a = trial->pointers;
        given.b = trial->pointers + TRIAL_BATCHES;
        given.c = trial->pointers + 2 * TRIAL_BATCHES;
    }
#define FROM_GIVEN(type, field) (type) given.field
#define CALL_IF_NAMED(form, FORM, Size, ...)                                                                           \
    if (strcmp(name, #form) == 0) return form(FORM(FROM_GIVEN, Size));
    GEMM_FORMS(CALL_IF_NAMED)
    return STATUS_INVALID_VALUE;
}

double operandA(const Trial *trial, int product, int row, int i) {
    const bool swaps = trial->arguments.transA;
    return valueAt(&trial->a, trial->arguments.typeC, product, swaps ? i : row, swaps ? row : i);
}

double operandB(const Trial *trial, int product, int i, int column) {
    const bool swaps = trial->arguments.transB;
    return valueAt(&trial->b, trial->arguments.typeC, product, swaps ? column : i, swaps ? i : column);
}

double expectedAt(const Trial *trial, int product, int row, int column) {
    double sum = 0;
    for (int i = 0; i < trialSizes.k; i++)
        sum += operandA(trial, product, row, i) * operandB(trial, product, i, column);
    return trial->alpha * sum + trial->beta * valueAt(&trial->oldC, trial->arguments.typeC, product, row, column);
}

TrialPlace samplePlace(const Trial *trial, int index) {
    const int batches = (int)trial->arguments.batches;
    if (index < 2) return (TrialPlace){index * (batches - 1), index * (trialSizes.m - 1), index * (trialSizes.n - 1)};
    return (TrialPlace){index % batches, (int)scramble(2 * index) % trialSizes.m,
                        (int)scramble(2 * index + 1) % trialSizes.n};
}

bool isRight(const Trial *trial) {
    if (ambiDeviceSynchronize() != ambiSuccess) return false;
    for (int i = 0; i < SAMPLED_PLACES; i++) {
        const TrialPlace at = samplePlace(trial, i);
        const double found = valueAt(&trial->c, trial->arguments.typeC, at.product, at.row, at.column);
        if (found != expectedAt(trial, at.product, at.row, at.column)) return false;
    }
    return true;
}

bool isUntouched(const Trial *trial) {
    const size_t bytes = (size_t)trial->c.stride * TRIAL_BATCHES * bytesOf(trial->arguments.typeC);
    return ambiDeviceSynchronize() == ambiSuccess && memcmp(trial->c.values, trial->oldC.values, bytes) == 0;
}
