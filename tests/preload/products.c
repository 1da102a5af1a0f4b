/* Calls that the preload takes give cuBLAS's results. These run on the CPU back end, and on a card with NVIDIA's
 * cuBLAS. There, under AMBI_PRELOAD_CHECK=1, the results are cuBLAS's own, which tests the expectations. */
#include <math.h>
#include <pthread.h>

#include "trial.h"

/* A card without figures takes nothing. */
static void requireTakenCalls(void) {
    requireDevice();
    Trial trial;
    beginTrial(&trial, ABI_CUDA_R_32F, 0, 0, 1);
    cr_assert_eq(callGemm(&trial, "cublasSgemm_v2"), ABI_CUBLAS_STATUS_SUCCESS);
    endTrial(&trial);
    if (lastOutcome == NOT_MEASURED || lastOutcome == NOT_FASTER) cr_skip_test("ambi is not known to be faster here");
}

TestSuite(preload, .init = requireTakenCalls);

static void tryForm(const char *name, int type, int variation) {
    Trial trial;
    beginTrial(&trial, type, variation & 1, variation >> 1 & 1, strstr(name, "Batched") ? TRIAL_BATCHES : 1);
    cr_assert_eq(callGemm(&trial, name), ABI_CUBLAS_STATUS_SUCCESS, "%s", name);
    if (type == ABI_CUDA_R_32F || trialSizes.splitsDouble)
        cr_assert_eq(lastOutcome, TAKEN, "%s has outcome %d", name, lastOutcome);
    cr_assert(isRight(&trial), "%s is wrong in type %d", name, type);
    endTrial(&trial);
}

Test(preload, takes_each_form_of_gemm) {
#define NAME_OF(name, ...) #name,
    static const char *const names[] = {GEMM_FORMS(NAME_OF)};
    for (int i = 0; i < LENGTH(names); i++) {
        if (!strstr(names[i], "Dgemm")) tryForm(names[i], ABI_CUDA_R_32F, i);
        if (!strstr(names[i], "Sgemm")) tryForm(names[i], ABI_CUDA_R_64F, i);
    }
}

Test(preload, takes_lt_operands_in_either_order) {
    for (int transposes = 0; transposes < 4; transposes++) {
        Trial trial;
        beginTrial(&trial, ABI_CUDA_R_32F, transposes & 1, transposes >> 1, TRIAL_BATCHES);
        const LtTrial lt = beginLt(&trial, (transposes + 1) % 4);
        ASSERT_OUTCOME(TAKEN, callLt(&trial, &lt));
        cr_assert(isRight(&trial), "with transposes %d", transposes);
        endLt(&lt);
        endTrial(&trial);
    }
}

/* In row-major, the same memory holds the transposes, and so the product of B and A. */
Test(preload, takes_a_row_major_result) {
    Trial trial;
    beginTrial(&trial, ABI_CUDA_R_32F, 0, 0, 1);
    const LtTrial lt = beginLt(&trial, (1 << LT_MATRICES) - 1);
    SET_ATTRIBUTE(MatmulDesc, lt.matmul, ABI_CUBLASLT_MATMUL_DESC_TRANSA, int32_t, ABI_CUBLAS_OP_N);
    SET_ATTRIBUTE(MatmulDesc, lt.matmul, ABI_CUBLASLT_MATMUL_DESC_TRANSB, int32_t, ABI_CUBLAS_OP_N);
    LtTrial swapped = lt;
    swapped.layouts[LT_A] = lt.layouts[LT_B];
    swapped.layouts[LT_B] = lt.layouts[LT_A];
    trial.arguments.a = trial.b.values;
    trial.arguments.b = trial.a.values;
    ASSERT_OUTCOME(TAKEN, callLt(&trial, &swapped));
    cr_assert(isRight(&trial));
    endLt(&lt);
    endTrial(&trial);
}

/* cuBLASLt's epilogues are made of these bits. */
enum { RELU = 2, BIAS = 4, SUMS_RESULT = 16, GELU = 32, GELU_SLOPE = 64, AUX = 128, SUMS_A = 256, SUMS_B = 512 };
enum { SUMS = SUMS_RESULT | SUMS_A | SUMS_B };

typedef struct {
    int bits;
    const Trial *trial;
    TrialMatrix d, vector, aux;
} Epilogue;

static double gelu(double x) { return x / 2 * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))); }
static double at(const TrialMatrix *matrix, int row, int column) {
    return valueAt(matrix, ABI_CUDA_R_32F, 0, row, column);
}

static void checkElement(const Epilogue *epilogue, int row, int column) {
    const double step = 1e-6, tolerance = epilogue->bits & (GELU | GELU_SLOPE) ? 5e-3 : 0;
    const double aux = at(&epilogue->aux, row, column);
    double value = expectedAt(epilogue->trial, 0, row, column);
    if (epilogue->bits & BIAS) value += at(&epilogue->vector, row, 0);
    if (epilogue->bits & GELU && epilogue->bits & AUX) cr_assert_eq(aux, value, "epilogue %d", epilogue->bits);
    if (epilogue->bits & RELU) value = fmax(value, 0);
    if (epilogue->bits & GELU) value = gelu(value);
    if (epilogue->bits & GELU_SLOPE) value *= (gelu(aux + step) - gelu(aux - step)) / (2 * step);
    const double found = at(&epilogue->d, row, column);
    cr_assert(fabs(found - value) <= tolerance, "epilogue %d gives %g, not %g", epilogue->bits, found, value);
}

static void checkSum(const Epilogue *epilogue, int row, int column) {
    double sum = 0;
    for (int i = 0; epilogue->bits & SUMS_RESULT && i < trialSizes.n; i++) sum += at(&epilogue->d, row, i);
    for (int i = 0; epilogue->bits & SUMS_A && i < trialSizes.k; i++) sum += operandA(epilogue->trial, 0, row, i);
    for (int i = 0; epilogue->bits & SUMS_B && i < trialSizes.k; i++) sum += operandB(epilogue->trial, 0, i, column);
    const double found = at(&epilogue->vector, epilogue->bits & SUMS_B ? column : row, 0);
    cr_assert(fabs(found - sum) <= 1e-2, "epilogue %d sums to %g, not %g", epilogue->bits, found, sum);
}

static void tryEpilogue(int bits) {
    const int m = trialSizes.m, n = trialSizes.n, type = ABI_CUDA_R_32F;
    Trial trial;
    beginTrial(&trial, type, ABI_CUBLAS_OP_N, bits & SUMS_B ? OPERATION_T : ABI_CUBLAS_OP_N, 1);
    const Epilogue epilogue = {bits, &trial, makeMatrix(type, m, n), makeMatrix(type, m + n, 1),
                               makeMatrix(type, m + 4, n)};
    LtTrial lt = beginLt(&trial, 0);
    lt.d = epilogue.d.values;
    lt.workspace = deviceMemory(lt.workspaceBytes = 1 << 20);
    SET_ATTRIBUTE(MatmulDesc, lt.matmul, ABI_CUBLASLT_MATMUL_DESC_EPILOGUE, int32_t, bits);
    if (bits & (BIAS | SUMS))
        SET_ATTRIBUTE(MatmulDesc, lt.matmul, ABI_CUBLASLT_MATMUL_DESC_BIAS_POINTER, void *, epilogue.vector.values);
    if (bits & AUX) {
        SET_ATTRIBUTE(MatmulDesc, lt.matmul, ABI_CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, void *,
                      epilogue.aux.values);
        SET_ATTRIBUTE(MatmulDesc, lt.matmul, ABI_CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t, epilogue.aux.pitch);
    }
    const Status called = callLt(&trial, &lt);
    cr_assert(called == 0 && lastOutcome == TAKEN, "epilogue %d: status %d, outcome %d", bits, called, lastOutcome);
    cr_assert(isUntouched(&trial), "C is only read");
    for (int i = 0; i < SAMPLED_PLACES; i++) {
        const TrialPlace place = samplePlace(&trial, i);
        checkElement(&epilogue, place.row, place.column);
        if (bits & SUMS) checkSum(&epilogue, place.row, place.column);
    }
    void *const blocks[] = {epilogue.d.values, epilogue.vector.values, epilogue.aux.values, lt.workspace};
    for (int i = 0; i < LENGTH(blocks); i++) ASSERT_OK(ambiFree(blocks[i]));
    endLt(&lt);
    endTrial(&trial);
}

Test(preload, takes_each_epilogue) {
    const int epilogues[] = {BIAS,
                             RELU,
                             RELU | BIAS,
                             GELU,
                             GELU | BIAS,
                             GELU | AUX,
                             GELU | AUX | BIAS,
                             GELU_SLOPE | AUX,
                             GELU_SLOPE | AUX | SUMS_RESULT,
                             SUMS_A,
                             SUMS_B};
    for (int i = 0; i < LENGTH(epilogues); i++) tryEpilogue(epilogues[i]);
}

Test(preload, is_captured_with_the_handles_stream_and_workspace) {
    Trial trial;
    ambiStream_t stream;
    ambiGraph_t graph;
    ambiGraphExec_t executable;
    beginTrial(&trial, ABI_CUDA_R_32F, 0, 0, 1);
    void *workspace = deviceMemory(TRIAL_WORKSPACE_BYTES);
    ASSERT_OK(ambiStreamCreateWithFlags(&stream, ambiStreamNonBlocking));
    cublasSetStream_v2(trial.arguments.handle, stream);
    cublasSetWorkspace_v2(trial.arguments.handle, workspace, TRIAL_WORKSPACE_BYTES);

    ASSERT_OK(ambiStreamBeginCapture(stream, ambiStreamCaptureModeGlobal));
    ASSERT_OUTCOME(TAKEN, callGemm(&trial, "cublasSgemm_v2"));
    ASSERT_OK(ambiStreamEndCapture(stream, &graph));
    cr_assert(isUntouched(&trial));
    ASSERT_OK(ambiGraphInstantiateWithFlags(&executable, graph, 0));
    ASSERT_OK(ambiGraphLaunch(executable, stream));
    cr_assert(isRight(&trial));

    ASSERT_OK(ambiGraphExecDestroy(executable));
    ASSERT_OK(ambiGraphDestroy(graph));
    endTrial(&trial);
    ASSERT_OK(ambiStreamDestroy(stream));
    ASSERT_OK(ambiFree(workspace));
}

typedef struct {
    Trial trial;
    pthread_t thread;
    int device;
    bool succeeded;
} Worker;

static void *work(void *context) {
    Worker *worker = context;
    worker->succeeded = ambiSetDevice(worker->device) == ambiSuccess &&
                        cublasSetStream_v2(worker->trial.arguments.handle, ambiStreamPerThread) == 0 &&
                        callGemm(&worker->trial, "cublasSgemm_v2") == 0 && lastOutcome == TAKEN &&
                        isRight(&worker->trial);
    return NULL;
}

Test(preload, serves_many_threads_on_each_device) {
    Worker workers[6];
    int devices = 0;
    ASSERT_OK(ambiGetDeviceCount(&devices));
    for (int i = 0; i < LENGTH(workers); i++) {
        workers[i].device = i % devices;
        ASSERT_OK(ambiSetDevice(workers[i].device));
        beginTrial(&workers[i].trial, ABI_CUDA_R_32F, i & 1, i >> 1 & 1, 1);
    }
    for (int i = 0; i < LENGTH(workers); i++)
        cr_assert_eq(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    for (int i = 0; i < LENGTH(workers); i++) pthread_join(workers[i].thread, NULL);
    for (int i = 0; i < LENGTH(workers); i++) {
        cr_assert(workers[i].succeeded, "thread %d", i);
        endTrial(&workers[i].trial);
    }
}
