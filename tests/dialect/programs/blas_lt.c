/* cuBLASLt's matmul, and gemm with AMBI_BLAS_OWN_GEMM. Neither needs a vendor's BLAS, so this runs under ambi-run.
 * Sizes are multiples of 8, as NVIDIA's epilogues need. */
#define AMBI_BLAS_OWN_GEMM
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "check.h"

enum { M = 16, N = 8, K = 24, BATCHES = 2, PITCH = 32, STRIDE = PITCH * PITCH, WORKSPACE_BYTES = 1 << 20 };
enum { MASK_PITCH = 128 }; /* in bits */

static const float alpha = 0.25f, beta = -1;
static cublasLtHandle_t handle;
static void *workspace;

/* A batch of matrices in FP32 or BF16, whose values are small integers. */
typedef struct {
    cudaDataType type;
    cublasLtOrder_t order;
    int rows, columns;
    void *values;
} Matrix;

static size_t placeOf(Matrix matrix, int batch, int i, int j) {
    return (size_t)(batch * STRIDE + (matrix.order == CUBLASLT_ORDER_COL ? j * PITCH + i : i * PITCH + j));
}

/* BF16 is the upper half of FP32. */
static float get(Matrix matrix, int batch, int i, int j) {
    const size_t place = placeOf(matrix, batch, i, j);
    if (matrix.type == CUDA_R_32F) return ((float *)matrix.values)[place];
    const uint32_t bits = (uint32_t)((uint16_t *)matrix.values)[place] << 16;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static Matrix anyMatrix(cudaDataType type, cublasLtOrder_t order, int rows, int columns) {
    static unsigned seed = 1;
    Matrix matrix = {type, order, rows, columns, NULL};
    CHECK(cudaMallocManaged(&matrix.values, sizeof(float[BATCHES][STRIDE]), cudaMemAttachGlobal));
    for (int place = 0; place < BATCHES * STRIDE; place++) {
        seed = seed * 1664525 + 1013904223;
        const float value = (float)((int)(seed >> 16) % 5 - 2);
        uint32_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        if (type == CUDA_R_32F) ((float *)matrix.values)[place] = value;
        else ((uint16_t *)matrix.values)[place] = (uint16_t)(bits >> 16);
    }
    return matrix;
}

#define SET(Descriptor, descriptor, attribute, Type, value)                                                            \
    CHECK(cublasLt##Descriptor##SetAttribute(descriptor, CUBLASLT_##attribute, &(Type){value}, sizeof(Type)))

static cublasLtMatrixLayout_t layoutOf(Matrix matrix, int batches) {
    cublasLtMatrixLayout_t layout = NULL;
    CHECK(cublasLtMatrixLayoutCreate(&layout, matrix.type, (uint64_t)matrix.rows, (uint64_t)matrix.columns, PITCH));
    SET(MatrixLayout, layout, MATRIX_LAYOUT_ORDER, int32_t, matrix.order);
    SET(MatrixLayout, layout, MATRIX_LAYOUT_BATCH_COUNT, int32_t, batches);
    SET(MatrixLayout, layout, MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, int64_t, STRIDE);
    return layout;
}

typedef struct {
    cublasLtEpilogue_t epilogue;
    bool transA, transB, scalarsOnDevice;
    int batches;
    Matrix a, b, c, d, bias, aux;
} Trial;

static bool has(const Trial *t, cublasLtEpilogue_t part) { return (t->epilogue & part) == part; }

static bool sumsResult(const Trial *t) {
    return has(t, CUBLASLT_EPILOGUE_DGELU_BGRAD) || has(t, CUBLASLT_EPILOGUE_DRELU_BGRAD);
}

static cublasLtMatmulDesc_t describe(const Trial *t) {
    cublasLtMatmulDesc_t matmul = NULL;
    CHECK(cublasLtMatmulDescCreate(&matmul, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    SET(MatmulDesc, matmul, MATMUL_DESC_TRANSA, cublasOperation_t, t->transA ? CUBLAS_OP_T : CUBLAS_OP_N);
    SET(MatmulDesc, matmul, MATMUL_DESC_TRANSB, cublasOperation_t, t->transB ? CUBLAS_OP_T : CUBLAS_OP_N);
    SET(MatmulDesc, matmul, MATMUL_DESC_EPILOGUE, cublasLtEpilogue_t, t->epilogue);
    const bool hasMask = has(t, CUBLASLT_EPILOGUE_RELU_AUX) || has(t, CUBLASLT_EPILOGUE_DRELU);
    const bool hasVector = has(t, CUBLASLT_EPILOGUE_BIAS) || sumsResult(t) || t->epilogue >= CUBLASLT_EPILOGUE_BGRADA;
    if (hasVector) SET(MatmulDesc, matmul, MATMUL_DESC_BIAS_POINTER, void *, t->bias.values);
    if (hasMask || has(t, CUBLASLT_EPILOGUE_GELU_AUX) || has(t, CUBLASLT_EPILOGUE_DGELU)) {
        SET(MatmulDesc, matmul, MATMUL_DESC_EPILOGUE_AUX_POINTER, void *, t->aux.values);
        SET(MatmulDesc, matmul, MATMUL_DESC_EPILOGUE_AUX_LD, int64_t, hasMask ? MASK_PITCH : PITCH);
    }
    if (t->scalarsOnDevice) SET(MatmulDesc, matmul, MATMUL_DESC_POINTER_MODE, int32_t, CUBLASLT_POINTER_MODE_DEVICE);
    return matmul;
}

static void run(const Trial *t) {
    const float scalars[] = {alpha, beta};
    float *const onDevice = (float *)((char *)workspace + WORKSPACE_BYTES);
    const float *const given = t->scalarsOnDevice ? onDevice : scalars;
    cublasLtMatmulDesc_t matmul = describe(t);
    cublasLtMatrixLayout_t a = layoutOf(t->a, t->batches), b = layoutOf(t->b, t->batches),
                           d = layoutOf(t->d, t->batches);
    cublasLtMatmulPreference_t preference = NULL;
    cublasLtMatmulHeuristicResult_t choice;
    int found = 0;
    CHECK(cublasLtMatmulPreferenceCreate(&preference));
    SET(MatmulPreference, preference, MATMUL_PREF_MAX_WORKSPACE_BYTES, uint64_t, WORKSPACE_BYTES);
    CHECK(cublasLtMatmulAlgoGetHeuristic(handle, matmul, a, b, d, d, preference, 1, &choice, &found));
    EXPECT(found == 1 && choice.state == CUBLAS_STATUS_SUCCESS && choice.workspaceSize <= WORKSPACE_BYTES, true);
    CHECK(cudaMemcpyAsync(onDevice, scalars, sizeof scalars, cudaMemcpyHostToDevice, 0));
    CHECK(cublasLtMatmul(handle, matmul, given, t->a.values, a, t->b.values, b, given + 1, t->c.values, d, t->d.values,
                         d, &choice.algo, workspace, choice.workspaceSize, 0));
    SYNC();
    CHECK(cublasLtMatmulPreferenceDestroy(preference));
    CHECK(cublasLtMatmulDescDestroy(matmul));
    CHECK(cublasLtMatrixLayoutDestroy(a) || cublasLtMatrixLayoutDestroy(b) || cublasLtMatrixLayoutDestroy(d));
}

static double gelu(double x) { return x / 2 * (1 + tanh(sqrt(2 / acos(-1)) * (x + 0.044715 * x * x * x))); }
static double slopeOfGelu(double x) { return (gelu(x + 1e-6) - gelu(x - 1e-6)) / 2e-6; }

static double ofA(const Trial *t, int batch, int i, int k) {
    return t->transA ? get(t->a, batch, k, i) : get(t->a, batch, i, k);
}
static double ofB(const Trial *t, int batch, int k, int j) {
    return t->transB ? get(t->b, batch, j, k) : get(t->b, batch, k, j);
}

/* Within BF16's rounding of numbers of the size `scale`. */
static void expectClose(const Trial *t, double found, double wanted, double scale) {
    if (fabs(found - wanted) <= (fabs(scale) + 0.1) / 128) return;
    printf("epilogue %d gave %g, not %g\n", (int)t->epilogue, found, wanted);
    exit(1);
}

static bool isUnmasked(const Trial *t, int i, int j) {
    const int bit = j * MASK_PITCH + i;
    return ((const unsigned char *)t->aux.values)[bit / 8] >> bit % 8 & 1;
}

static double checkElement(const Trial *t, int batch, int i, int j) {
    double value = 0;
    for (int k = 0; k < K; k++) value += ofA(t, batch, i, k) * ofB(t, batch, k, j);
    value = alpha * value + beta * get(t->c, batch, i, j);
    if (has(t, CUBLASLT_EPILOGUE_BIAS)) value += get(t->bias, 0, i, 0);
    if (has(t, CUBLASLT_EPILOGUE_GELU_AUX)) expectClose(t, get(t->aux, batch, i, j), value, value);
    if (has(t, CUBLASLT_EPILOGUE_RELU_AUX)) EXPECT(isUnmasked(t, i, j), value >= 0);
    if (has(t, CUBLASLT_EPILOGUE_DRELU)) value *= isUnmasked(t, i, j);
    if (has(t, CUBLASLT_EPILOGUE_RELU)) value = fmax(value, 0);
    if (has(t, CUBLASLT_EPILOGUE_GELU)) value = gelu(value);
    if (has(t, CUBLASLT_EPILOGUE_DGELU)) value *= slopeOfGelu(get(t->aux, batch, i, j));
    expectClose(t, get(t->d, batch, i, j), value, value);
    return value;
}

static void checkResults(const Trial *t) {
    for (int row = 0; row < t->batches * M; row++) {
        double sum = 0, magnitude = 0;
        for (int j = 0; j < N; j++) {
            const double value = checkElement(t, row / M, row % M, j);
            sum += value;
            magnitude += fabs(value);
        }
        if (sumsResult(t)) expectClose(t, get(t->bias, 0, row, 0), sum, magnitude);
    }
    const bool sumsA = has(t, CUBLASLT_EPILOGUE_BGRADA), sumsB = has(t, CUBLASLT_EPILOGUE_BGRADB);
    for (int line = 0; line < (sumsA ? M : sumsB ? N : 0); line++) {
        double sum = 0;
        for (int k = 0; k < K; k++) sum += sumsA ? ofA(t, 0, line, k) : ofB(t, 0, k, line);
        EXPECT(get(t->bias, 0, line, 0), sum);
    }
}

/* `orders` has a bit for each of A, B and D that is row-major. */
static Trial makeTrial(cudaDataType type, cublasLtEpilogue_t epilogue, int transposes, int orders) {
    const cublasLtOrder_t orderA = orders & 1, orderB = orders >> 1 & 1, orderD = orders >> 2 & 1;
    Trial t = {.epilogue = epilogue, .transA = transposes & 1, .transB = transposes & 2, .batches = 1};
    t.a = t.transA ? anyMatrix(type, orderA, K, M) : anyMatrix(type, orderA, M, K);
    t.b = t.transB ? anyMatrix(type, orderB, N, K) : anyMatrix(type, orderB, K, N);
    t.c = anyMatrix(type, orderD, M, N);
    t.d = anyMatrix(type, orderD, M, N);
    t.aux = anyMatrix(type, orderD, M, N);
    t.bias = anyMatrix(type, CUBLASLT_ORDER_COL, M, 1);
    return t;
}

static void finish(const Trial *t) {
    checkResults(t);
    const Matrix *const matrices[] = {&t->a, &t->b, &t->c, &t->d, &t->aux, &t->bias};
    for (size_t i = 0; i < sizeof matrices / sizeof *matrices; i++) CHECK(cudaFree(matrices[i]->values));
}

static void checkLayouts(void) {
    for (int choices = 0; choices < 32; choices++) {
        Trial t = makeTrial(CUDA_R_32F, CUBLASLT_EPILOGUE_DEFAULT, choices % 4, choices / 4);
        t.batches = 1 + choices % 3 % 2;
        t.scalarsOnDevice = choices % 5 == 0;
        run(&t);
        finish(&t);
    }
}

static void checkEpilogues(cudaDataType type) {
    enum { NN, TN, NT };
    static const struct {
        cublasLtEpilogue_t epilogue;
        int transposes;
    } cases[] = {
        {CUBLASLT_EPILOGUE_BIAS, TN},          {CUBLASLT_EPILOGUE_RELU, NN},      {CUBLASLT_EPILOGUE_RELU_BIAS, TN},
        {CUBLASLT_EPILOGUE_GELU, NN},          {CUBLASLT_EPILOGUE_GELU_BIAS, TN}, {CUBLASLT_EPILOGUE_GELU_AUX, TN},
        {CUBLASLT_EPILOGUE_GELU_AUX_BIAS, TN}, {CUBLASLT_EPILOGUE_DGELU, NN},     {CUBLASLT_EPILOGUE_DGELU_BGRAD, NN},
        {CUBLASLT_EPILOGUE_BGRADA, NT},        {CUBLASLT_EPILOGUE_BGRADB, NT},    {CUBLASLT_EPILOGUE_RELU_AUX, NN},
        {CUBLASLT_EPILOGUE_RELU_AUX_BIAS, TN}, {CUBLASLT_EPILOGUE_DRELU, NN},     {CUBLASLT_EPILOGUE_DRELU_BGRAD, NN}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Trial t = makeTrial(type, cases[i].epilogue, cases[i].transposes, 0);
        run(&t);
        finish(&t);
    }
}

static void checkOwnGemm(cudaDataType type) {
    cublasHandle_t blas = NULL;
    Trial t = makeTrial(type, CUBLASLT_EPILOGUE_DEFAULT, 1, 0);
    t.batches = BATCHES;
    memcpy(t.d.values, t.c.values, sizeof(float[BATCHES][STRIDE]));
    CHECK(cublasCreate(&blas));
    CHECK(cublasGemmStridedBatchedEx(blas, CUBLAS_OP_T, CUBLAS_OP_N, M, N, K, &alpha, t.a.values, type, PITCH, STRIDE,
                                     t.b.values, type, PITCH, STRIDE, &beta, t.d.values, type, PITCH, STRIDE, BATCHES,
                                     CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
    SYNC();
    CHECK(cublasDestroy(blas));
    finish(&t);
}

static void checkAttributesAndRefusals(void) {
    Trial t = makeTrial(CUDA_R_32F, CUBLASLT_EPILOGUE_DEFAULT, 0, 0);
    cublasLtMatmulDesc_t matmul = describe(&t);
    cublasLtMatrixLayout_t a = layoutOf(t.a, 1), b = layoutOf(t.b, 1), d = layoutOf(t.d, 1);
    cublasLtMatmulPreference_t preference = NULL;
    int64_t wide = 0;
    size_t written = 0;
    CHECK(cublasLtMatrixLayoutGetAttribute(a, CUBLASLT_MATRIX_LAYOUT_COLS, &wide, sizeof wide, &written));
    EXPECT(wide, K);
    CHECK(cublasLtMatmulDescGetAttribute(matmul, CUBLASLT_MATMUL_DESC_TRANSA, NULL, 0, &written));
    EXPECT(written, sizeof(int32_t));
    CHECK(cublasLtMatmulPreferenceCreate(&preference));
    CHECK(cublasLtMatmulPreferenceGetAttribute(preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &wide, sizeof wide,
                                               &written));
    EXPECT(wide, 0);
    EXPECT(cublasLtMatmulDescSetAttribute(matmul, CUBLASLT_MATMUL_DESC_TRANSA, &wide, sizeof wide),
           CUBLAS_STATUS_INVALID_VALUE);
    EXPECT(cublasLtMatmul(handle, matmul, &alpha, t.b.values, b, t.a.values, a, &beta, t.c.values, d, t.d.values, d,
                          NULL, NULL, 0, 0),
           CUBLAS_STATUS_INVALID_VALUE);
    SET(MatmulDesc, matmul, MATMUL_DESC_BIAS_POINTER, void *, t.bias.values); /* with no epilogue that uses it */
    EXPECT(cublasLtMatmul(handle, matmul, &alpha, t.a.values, a, t.b.values, b, &beta, t.c.values, d, t.d.values, d,
                          NULL, NULL, 0, 0),
           CUBLAS_STATUS_INVALID_VALUE);
    SET(MatmulDesc, matmul, MATMUL_DESC_BIAS_POINTER, void *, NULL);
    SET(MatrixLayout, a, MATRIX_LAYOUT_LD, int64_t, M - 1);
    EXPECT(cublasLtMatmul(handle, matmul, &alpha, t.a.values, a, t.b.values, b, &beta, t.c.values, d, t.d.values, d,
                          NULL, NULL, 0, 0) != CUBLAS_STATUS_SUCCESS,
           true);
    run(&t); /* which would find a last error that a refusal had left */
    finish(&t);
    CHECK(cublasLtMatmulPreferenceDestroy(preference) || cublasLtMatmulDescDestroy(matmul));
    CHECK(cublasLtMatrixLayoutDestroy(a) || cublasLtMatrixLayoutDestroy(b) || cublasLtMatrixLayoutDestroy(d));
}

int main(void) {
    CHECK(cublasLtCreate(&handle));
    CHECK(cudaMalloc(&workspace, WORKSPACE_BYTES + sizeof(float[2]))); /* and the scalars */
    checkLayouts();
    checkEpilogues(CUDA_R_32F);
    checkEpilogues(CUDA_R_16BF);
    checkOwnGemm(CUDA_R_32F);
    checkOwnGemm(CUDA_R_16BF);
    checkAttributesAndRefusals();
    CHECK(cudaFree(workspace));
    CHECK(cublasLtDestroy(handle));
    puts("ok");
}
