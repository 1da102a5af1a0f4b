/* Which calls the preload forwards, what it does for a workspace, and its check against cuBLAS. */
#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <math.h>

#include "pretence.h"
#include "stand_in.h"

static Trial trial;
static GemmArguments *const given = &trial.arguments;

static void begin(void) { beginTrial(&trial, ABI_CUDA_R_32F, 0, 0, 1); }
static void end(void) { endTrial(&trial); }
static Status sgemm(void) { return callGemm(&trial, "cublasSgemm_v2"); }
static Status gemmEx(void) { return callGemm(&trial, "cublasGemmEx"); }

TestSuite(decisions, .init = begin, .fini = end);

#define ASSERT_FORWARDS(reason, call)                                                                                  \
    do {                                                                                                               \
        const int before = standIn()->matmuls;                                                                         \
        ASSERT_OUTCOME(reason, call);                                                                                  \
        cr_assert(standIn()->matmuls == before + 1 && isUntouched(&trial), "%s", #reason);                             \
    } while (0)

/* With one thing changed for the while. */
#define ASSERT_FORWARDS_WITH(target, value, reason, call)                                                              \
    do {                                                                                                               \
        const __typeof__(target) usual = (target);                                                                     \
        (target) = (value);                                                                                            \
        ASSERT_FORWARDS(reason, call);                                                                                 \
        (target) = usual;                                                                                              \
    } while (0)

Test(decisions, a_taken_call_is_split_and_never_reaches_cublas) {
    ASSERT_OUTCOME(TAKEN, sgemm());
    cr_assert(seen.desc.precision == ambiPrecisionSplit && standIn()->matmuls == 0);
}

Test(decisions, forwards_arguments_that_it_does_not_take) {
    ASSERT_FORWARDS_WITH(given->k, 1, SMALL, sgemm());
    ASSERT_FORWARDS_WITH(given->m, -1, SMALL, sgemm());
    ASSERT_FORWARDS_WITH(given->batches, 0, SMALL, callGemm(&trial, "cublasSgemmStridedBatched"));
    ASSERT_FORWARDS_WITH(given->typeA, TYPE_16F, OTHER_TYPE, gemmEx());
    ASSERT_FORWARDS_WITH(given->compute, ABI_CUBLAS_COMPUTE_32F_PEDANTIC, PEDANTIC, gemmEx());
    ASSERT_FORWARDS_WITH(given->compute, COMPUTE_32F_FAST_TF32, OTHER_MATH, gemmEx());
    ASSERT_FORWARDS_WITH(given->algorithm, 3, NOT_UNDERSTOOD, gemmEx());
    ASSERT_FORWARDS_WITH(given->transA, ABI_CUBLAS_OP_C + 1, NOT_UNDERSTOOD, sgemm());
    ASSERT_FORWARDS_WITH(given->lda, given->m - 1, NOT_UNDERSTOOD, sgemm());
    ASSERT_FORWARDS_WITH(given->alpha, NULL, NOT_UNDERSTOOD, sgemm());
    ASSERT_FORWARDS_WITH(given->a, given->c, NOT_UNDERSTOOD, sgemm());
    ASSERT_FORWARDS_WITH(trial.singles[0], 0, NOT_FASTER, sgemm());
    ASSERT_OK(ambiGetLastError());
}

Test(decisions, forwards_arguments_and_status_unchanged) {
    standIn()->status = STATUS_INVALID_VALUE;
    given->algorithm = 3;
    given->strideA = INT64_C(1) << 40;
    cr_assert_eq(callGemm(&trial, "cublasGemmStridedBatchedEx_64"), STATUS_INVALID_VALUE);
    cr_assert_str_eq(standIn()->name, "cublasGemmStridedBatchedEx_64");
    const GemmArguments *got = &standIn()->arguments;
#define ARRIVED(type, field) got->field == given->field
    const bool arrived[] = {STRIDED_EX(ARRIVED, int64_t)};
    for (int i = 0; i < LENGTH(arrived); i++) cr_assert(arrived[i], "argument %d", i);
}

Test(decisions, follows_the_handles_modes) {
    cublasSetMathMode(given->handle, ABI_CUBLAS_PEDANTIC_MATH | ABI_CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION);
    ASSERT_FORWARDS(PEDANTIC, gemmEx());
    cublasSetMathMode(given->handle, ABI_CUBLAS_TF32_TENSOR_OP_MATH);
    ASSERT_FORWARDS(OTHER_MATH, sgemm());
    cublasSetMathMode(given->handle, ABI_CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION);
    cublasSetSmCountTarget(given->handle, 8);
    ASSERT_FORWARDS(NOT_UNDERSTOOD, sgemm());
    cublasSetSmCountTarget(given->handle, 0);
    cublasSetPointerMode_v2(given->handle, POINTER_MODE_DEVICE);
    ASSERT_FORWARDS(DEVICE_SCALARS, sgemm());
    cublasSetPointerMode_v2(given->handle, ABI_CUBLAS_POINTER_MODE_HOST);
    ASSERT_OUTCOME(TAKEN, sgemm());
}

Test(decisions, leaves_cublas_the_arithmetic_that_the_environment_asks_of_it) {
    setenv("NVIDIA_TF32_OVERRIDE", "1", 1);
    ASSERT_FORWARDS(OTHER_MATH, sgemm());
}

Test(decisions, forwards_unless_known_to_be_faster) {
    ASSERT_FORWARDS_WITH(pretence.splits, false, NOT_FASTER, sgemm());
    ASSERT_FORWARDS_WITH(pretence.gain, 1.2, NOT_FASTER, sgemm());
    ASSERT_FORWARDS_WITH(pretence.measured, false, NOT_MEASURED, sgemm());
}

Test(decisions, forwards_an_lt_call_with_any_attribute_that_it_does_not_take) {
    const struct {
        int name;
        size_t bytes;
        int64_t value;
        Outcome reason;
    } cases[] = {
        {ABI_CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, 4, ABI_CUBLAS_COMPUTE_32F_PEDANTIC, PEDANTIC},
        {ABI_CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, 4, COMPUTE_32F_FAST_TF32, OTHER_MATH},
        {ABI_CUBLASLT_MATMUL_DESC_POINTER_MODE, 4, POINTER_MODE_DEVICE, DEVICE_SCALARS},
        {ABI_CUBLASLT_MATMUL_DESC_TRANSB, 4, OPERATION_T, NOT_UNDERSTOOD}, /* so that the shapes disagree */
        {ABI_CUBLASLT_MATMUL_DESC_EPILOGUE, 4, EPILOGUE_RELU_AUX, NOT_UNDERSTOOD},
        {ABI_CUBLASLT_MATMUL_DESC_EPILOGUE, 4, ABI_CUBLASLT_EPILOGUE_BIAS, NOT_UNDERSTOOD}, /* with no bias */
        {ABI_CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, 4, TYPE_16F, OTHER_TYPE},
        {MATMUL_SCALE_TYPE, 4, ABI_CUDA_R_64F, NOT_UNDERSTOOD},
        {MATMUL_SM_COUNT_TARGET, 4, 8, NOT_UNDERSTOOD},
        {MATMUL_A_SCALE_POINTER, 8, (intptr_t)given->a, NOT_UNDERSTOOD},
        {FUTURE_ATTRIBUTE, 4, 0, NOT_UNDERSTOOD},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        const LtTrial lt = beginLt(&trial, 0);
        cr_assert_eq(cublasLtMatmulDescSetAttribute(lt.matmul, cases[i].name, &cases[i].value, cases[i].bytes), 0);
        ASSERT_FORWARDS(cases[i].reason, callLt(&trial, &lt));
        endLt(&lt);
    }
    LtTrial lt = beginLt(&trial, 0);
    lt.workspaceBytes = 5;
    lt.stream = &lt;
    SET_ATTRIBUTE(MatrixLayout, lt.layouts[LT_B], LAYOUT_PLANE_OFFSET, int64_t, 64);
    ASSERT_FORWARDS(NOT_UNDERSTOOD, callLt(&trial, &lt));
    cr_assert(standIn()->ltWorkspaceBytes == 5 && standIn()->ltStream == &lt && standIn()->arguments.c == lt.d);
    endLt(&lt);
}

Test(decisions, leaves_cublas_its_own_calls_of_lt) { ASSERT_FORWARDS(INTERNAL, standInRoutine(given->handle, 64)); }

Test(decisions, uses_the_handles_workspace_until_cublas_would_drop_it) {
    char *workspace = deviceMemory(pretence.bestBytes);
    cublasSetWorkspace_v2(given->handle, workspace, pretence.bestBytes);
    ASSERT_OUTCOME(TAKEN, sgemm());
    cr_assert(seen.desc.workspace == workspace && seen.allocations == 0);

    cublasSetStream_v2(given->handle, ambiStreamPerThread);
    ASSERT_OUTCOME(TAKEN, sgemm());
    cr_assert(seen.desc.workspace != workspace && seen.allocations == 1 && seen.stream == ambiStreamPerThread);

    cr_assert_eq(cublasSetWorkspace_v2(given->handle, workspace + 16, pretence.bestBytes), STATUS_INVALID_VALUE);
    ASSERT_OUTCOME(TAKEN, sgemm());
    cr_assert_eq(seen.allocations, 2);

    LtTrial lt = beginLt(&trial, 0);
    lt.workspace = workspace;
    lt.workspaceBytes = pretence.bestBytes;
    ASSERT_OUTCOME(TAKEN, callLt(&trial, &lt));
    cr_assert(seen.desc.workspace == workspace && seen.allocations == 2);
    endLt(&lt);
    ASSERT_OK(ambiFree(workspace));
}

Test(decisions, leaves_the_last_of_the_memory_to_the_program) {
    pretence.freeBytes = 100 << 20;
    ASSERT_FORWARDS(NO_MEMORY, sgemm());
    cr_assert_eq(seen.allocations, 0);
}

Test(decisions, borrows_only_a_small_share_of_what_is_free) {
    pretence.freeBytes = 1 << 30;
    pretence.bestBytes = pretence.freeBytes / 2;
    ASSERT_FORWARDS(NO_MEMORY, sgemm());
    cr_assert_eq(seen.allocations, 0);
}

Test(decisions, lets_a_failed_allocation_try_again_once_it_has_borrowed) {
    standIn()->refusedAllocations = 4;
    cr_assert(standInAllocate(1) == ERROR_MEMORY_ALLOCATION && standIn()->allocations == 1);
    ASSERT_OUTCOME(TAKEN, sgemm());
    cr_assert(standInAllocate(1) == ERROR_MEMORY_ALLOCATION && standIn()->allocations == 3);
    cr_assert(standInAllocate(1) == 0 && standIn()->allocations == 5);
    cr_assert(standInAllocate(1) == 0 && standIn()->allocations == 6);
}

Test(decisions, forwards_when_memory_is_refused) {
    pretence.refusesMemory = true;
    ASSERT_FORWARDS(NO_MEMORY, sgemm());
}

Test(decisions, makes_do_with_a_small_workspace_when_memory_is_refused) {
    void *workspace = deviceMemory(pretence.leastBytes);
    cublasSetWorkspace_v2(given->handle, workspace, pretence.leastBytes);
    pretence.refusesMemory = true;
    ASSERT_OUTCOME(TAKEN, sgemm());
    cr_assert(seen.desc.workspace == workspace && seen.desc.workspaceBytes == pretence.leastBytes);
    ASSERT_OK(ambiFree(workspace));
}

Test(decisions, adds_no_allocation_to_a_graph) {
    ambiStream_t stream;
    ambiGraph_t graph;
    ASSERT_OK(ambiStreamCreate(&stream));
    cublasSetStream_v2(given->handle, stream);
    ASSERT_OK(ambiStreamBeginCapture(stream, ambiStreamCaptureModeGlobal));
    ASSERT_OUTCOME(CAPTURED, sgemm());
    ASSERT_OK(ambiStreamEndCapture(stream, &graph));
    cr_assert(seen.allocations == 0 && standIn()->matmuls == 1);
    ASSERT_OK(ambiGraphDestroy(graph));
    ASSERT_OK(ambiStreamDestroy(stream));
}

Test(decisions, forwards_after_a_failure_only_if_c_is_not_needed, .init = cr_redirect_stderr) {
    pretence.failure = ambiErrorMemoryAllocation;
    ASSERT_FORWARDS_WITH(trial.singles[1], 0, NO_MEMORY, sgemm());
    cr_assert_eq(sgemm(), ABI_CUBLAS_STATUS_EXECUTION_FAILED);
    cr_assert_eq(standIn()->matmuls, 1);
}

Test(decisions, checks_one_call_in_so_many_and_restores_c_for_cublas) {
    setenv("AMBI_PRELOAD_CHECK", "3", 1);
    standIn()->multiplies = true;
    ASSERT_OUTCOME(TAKEN, sgemm());
    cr_assert(isRight(&trial) && seen.checks == 1 && seen.difference == 0);
    for (int i = 0; i < 3; i++) {
        ASSERT_OK(ambiDeviceSynchronize());
        ASSERT_OUTCOME(TAKEN, sgemm());
    }
    cr_assert(seen.checks == 2 && standIn()->matmuls == 2);
}

Test(decisions, reports_a_result_that_differs, .init = cr_redirect_stderr) {
    setenv("AMBI_PRELOAD_CHECK", "1", 1);
    standIn()->multiplies = true;
    standIn()->error = 1e-4F;
    ASSERT_OUTCOME(TAKEN, sgemm());
    cr_assert(seen.difference > 1 && isfinite(seen.difference), "%g", seen.difference);
    fflush(stderr);
    char message[512];
    cr_assert(fgets(message, sizeof message, cr_get_redirected_stderr()));
    cr_assert(strstr(message, "results differ at row 23, column 19 of product 0, with m = 24"), "%s", message);

    standIn()->error = NAN;
    ASSERT_OUTCOME(TAKEN, sgemm());
    cr_assert(isinf(seen.difference));
}
