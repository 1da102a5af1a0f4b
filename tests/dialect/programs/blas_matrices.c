/* Levels 2 and 3 and the vendors' extensions, with every choice in every precision. */
#include <cublas_v2.h>
#include <cuda_runtime.h>

#include "blas_dense.h"

enum { M = 4, N = 3, K = 5, TRIALS = 40 };

static cublasHandle_t handle;

/* Calls the routine of the precision at hand, whose real and complex forms may have different names, and waits. */
#define CALL_EITHER(real, imaginary, ...)                                                                              \
    (routineAtHand = #imaginary,                                                                                       \
     CHECK(kind == SINGLE           ? cublasS##real(handle, __VA_ARGS__)                                               \
           : kind == DOUBLE         ? cublasD##real(handle, __VA_ARGS__)                                               \
           : kind == SINGLE_COMPLEX ? cublasC##imaginary(handle, __VA_ARGS__)                                          \
                                    : cublasZ##imaginary(handle, __VA_ARGS__)),                                        \
     SYNC())
#define CALL(name, ...) CALL_EITHER(name, name, __VA_ARGS__)

/* One trial's choices. */
static cublasOperation_t trans;
static cublasFillMode_t uplo;
static cublasDiagType_t diag;
static cublasSideMode_t side;
static Number alpha, beta;

static Dense operated(cublasOperation_t operation, Dense matrix) {
    return operation == CUBLAS_OP_N ? matrix : transposed(matrix, operation == CUBLAS_OP_C);
}

static Dense adjoint(Dense matrix) { return transposed(matrix, true); }
static Dense sided(Dense a, Dense b) { return side == CUBLAS_SIDE_LEFT ? product(a, b) : product(b, a); }
static Dense scaled(Number factor, Dense matrix) { return combination(factor, matrix, 0, matrix); }

static Form triangle(int storage, int width) {
    return uplo == CUBLAS_FILL_MODE_LOWER ? (Form){storage, width, 0} : (Form){storage, 0, width};
}

static Dense anySymmetric(int order, bool isHermitian) {
    const Dense half = anyMatrix(order, order);
    return combination(1, half, 1, transposed(half, isHermitian));
}

static Dense anyTriangular(int order, int width) {
    Dense matrix = within(triangle(FULL, width), anyMatrix(order, order));
    for (int i = 0; i < order; i++) matrix.at[i][i] = diag == CUBLAS_DIAG_UNIT ? 1 : -2;
    return matrix;
}

/* A unit diagonal is not read. */
static void *storedTriangle(Form form, Dense matrix) {
    for (int i = 0; i < matrix.rows && diag == CUBLAS_DIAG_UNIT; i++) matrix.at[i][i] = UNTOUCHED;
    return stored(form, matrix);
}

static void checkGeneralBand(void) {
    const Form band = {BANDED, 2, 1};
    const Dense a = within(band, anyMatrix(M, N)), op = operated(trans, a);
    const Dense x = anyMatrix(op.columns, 1), y = anyMatrix(op.rows, 1);
    void *const onA = stored(band, a), *const onX = stored(vector, x), *const onY = stored(vector, y);
    CALL(gbmv, trans, M, N, band.below, band.above, scalar(alpha), onA, PITCH, onX, STEP, scalar(beta), onY, STEP);
    expectStored(onY, vector, combination(alpha, product(op, x), beta, y));
}

static void checkHermitianTimesVector(int storage) {
    const int width = storage == BANDED ? 1 : MOST;
    const Dense a = within((Form){FULL, width, width}, anySymmetric(M, true)), x = anyMatrix(M, 1), y = anyMatrix(M, 1);
    void *const onA = stored(triangle(storage, width), a), *const onX = stored(vector, x),
                *const onY = stored(vector, y);
    void *const first = scalar(alpha), *const second = scalar(beta);
    if (storage == FULL) CALL_EITHER(symv, hemv, uplo, M, first, onA, PITCH, onX, STEP, second, onY, STEP);
    if (storage == BANDED) CALL_EITHER(sbmv, hbmv, uplo, M, width, first, onA, PITCH, onX, STEP, second, onY, STEP);
    if (storage == PACKED) CALL_EITHER(spmv, hpmv, uplo, M, first, onA, onX, STEP, second, onY, STEP);
    expectStored(onY, vector, combination(alpha, product(a, x), beta, y));
}

static void checkTriangleTimesVector(int storage) {
    const int width = storage == BANDED ? 1 : MOST;
    const Dense a = anyTriangular(M, width), x = anyMatrix(M, 1);
    void *const onA = storedTriangle(triangle(storage, width), a), *const onX = stored(vector, x);
    if (storage == FULL) CALL(trmv, uplo, trans, diag, M, onA, PITCH, onX, STEP);
    if (storage == BANDED) CALL(tbmv, uplo, trans, diag, M, width, onA, PITCH, onX, STEP);
    if (storage == PACKED) CALL(tpmv, uplo, trans, diag, M, onA, onX, STEP);
    expectStored(onX, vector, product(operated(trans, a), x));
    if (storage == FULL) CALL(trsv, uplo, trans, diag, M, onA, PITCH, onX, STEP);
    if (storage == BANDED) CALL(tbsv, uplo, trans, diag, M, width, onA, PITCH, onX, STEP);
    if (storage == PACKED) CALL(tpsv, uplo, trans, diag, M, onA, onX, STEP);
    expectStored(onX, vector, x);
}

static void checkOuterProducts(void) {
    const Dense x = anyMatrix(M, 1), y = anyMatrix(N, 1);
    Dense a = anyMatrix(M, N);
    void *const onA = stored(whole, a), *const onX = stored(vector, x), *const onY = stored(vector, y);
    CALL_EITHER(ger, geru, M, N, scalar(alpha), onX, STEP, onY, STEP, onA, PITCH);
    a = combination(alpha, product(x, transposed(y, false)), 1, a);
    expectStored(onA, whole, a);
    CALL_EITHER(ger, gerc, M, N, scalar(alpha), onX, STEP, onY, STEP, onA, PITCH);
    expectStored(onA, whole, combination(alpha, product(x, adjoint(y)), 1, a));
}

/* A real scalar is the first half of a complex one. */
static void checkHermitianUpdates(int storage) {
    const Form form = triangle(storage, MOST);
    const Dense x = anyMatrix(M, 1), y = anyMatrix(M, 1);
    Dense a = anySymmetric(M, true);
    void *const onA = stored(form, a), *const onX = stored(vector, x), *const onY = stored(vector, y);
    if (storage == FULL) CALL_EITHER(syr, her, uplo, M, scalar(alpha), onX, STEP, onA, PITCH);
    else CALL_EITHER(spr, hpr, uplo, M, scalar(alpha), onX, STEP, onA);
    a = combination(creal(alpha), product(x, adjoint(x)), 1, a);
    expectStored(onA, form, a);
    if (storage == FULL) CALL_EITHER(syr2, her2, uplo, M, scalar(alpha), onX, STEP, onY, STEP, onA, PITCH);
    else CALL_EITHER(spr2, hpr2, uplo, M, scalar(alpha), onX, STEP, onY, STEP, onA);
    const Dense update = combination(alpha, product(x, adjoint(y)), conj(alpha), product(y, adjoint(x)));
    expectStored(onA, form, combination(1, update, 1, a));
}

static void checkSymmetricTimesMatrix(bool isHermitian) {
    const Dense a = anySymmetric(side == CUBLAS_SIDE_LEFT ? M : N, isHermitian), b = anyMatrix(M, N),
                c = anyMatrix(M, N);
    void *const onA = stored(triangle(FULL, MOST), a), *const onB = stored(whole, b), *const onC = stored(whole, c);
    void *const first = scalar(alpha), *const second = scalar(beta);
    if (isHermitian) CALL_EITHER(symm, hemm, side, uplo, M, N, first, onA, PITCH, onB, PITCH, second, onC, PITCH);
    else CALL(symm, side, uplo, M, N, first, onA, PITCH, onB, PITCH, second, onC, PITCH);
    expectStored(onC, whole, combination(alpha, sided(a, b), beta, c));
}

static void checkRankUpdates(bool isHermitian) {
    const cublasOperation_t turn = trans == CUBLAS_OP_N ? trans : isHermitian ? CUBLAS_OP_C : CUBLAS_OP_T;
    const Form form = triangle(FULL, MOST);
    const Dense a = anyMatrix(N, K), b = anyMatrix(N, K);
    Dense c = anySymmetric(N, isHermitian);
    void *const onA = stored(whole, operated(turn, a)), *const onB = stored(whole, operated(turn, b));
    void *const onC = stored(form, c), *const first = scalar(alpha), *const second = scalar(beta);
    const Number ofC = isHermitian ? creal(beta) : beta;
    if (isHermitian) CALL_EITHER(syrk, herk, uplo, turn, N, K, first, onA, PITCH, second, onC, PITCH);
    else CALL(syrk, uplo, turn, N, K, first, onA, PITCH, second, onC, PITCH);
    c = combination(isHermitian ? creal(alpha) : alpha, product(a, transposed(a, isHermitian)), ofC, c);
    expectStored(onC, form, c);
    if (isHermitian) CALL_EITHER(syr2k, her2k, uplo, turn, N, K, first, onA, PITCH, onB, PITCH, second, onC, PITCH);
    else CALL(syr2k, uplo, turn, N, K, first, onA, PITCH, onB, PITCH, second, onC, PITCH);
    const Dense half = scaled(alpha, product(a, transposed(b, isHermitian)));
    expectStored(onC, form, combination(1, combination(1, half, 1, transposed(half, isHermitian)), ofC, c));
}

/* A batch of two. */
static void *listOf(void *first, void *second) {
    void **list = nextCells();
    list[0] = first;
    list[1] = second;
    return list;
}

/* The second pair of a strided batch is the next slot's, or the first one's where the slots wrap round. */
static void checkBatchesOfVectors(void) {
    const Dense a = anyMatrix(M, N), op = operated(trans, a), x = anyMatrix(op.columns, 1), y = anyMatrix(op.rows, 1);
    char *const onA = stored(whole, a), *const onX = stored(vector, x), *const doubled = stored(vector, scaled(2, x));
    char *const first = stored(vector, y), *const second = stored(vector, y);
    const long long bytes = (kind % 2 ? 8LL : 4LL) * (isComplexKind() ? 2 : 1);
    CALL(gemvBatched, trans, M, N, scalar(alpha), listOf(onA, onA), PITCH, listOf(onX, doubled), STEP, scalar(beta),
         listOf(first, second), STEP, 2);
    expectStored(first, vector, combination(alpha, product(op, x), beta, y));
    expectStored(second, vector, combination(2 * alpha, product(op, x), beta, y));
    CALL(gemvStridedBatched, trans, M, N, scalar(beta), (void *)onA, PITCH, 0, (void *)onX, STEP,
         (doubled - onX) / bytes, scalar(0), (void *)first, STEP, (second - first) / bytes, 2);
    expectStored(first, vector, scaled(beta, product(op, x)));
    expectStored(second, vector, scaled(2 * beta, product(op, x)));
}

static void checkTriangleTimesMatrix(void) {
    const Dense a = anyTriangular(side == CUBLAS_SIDE_LEFT ? M : N, MOST), b = anyMatrix(M, N), other = anyMatrix(M, N);
    const Dense op = operated(trans, a);
    void *const onA = storedTriangle(triangle(FULL, MOST), a), *const onC = stored(whole, other);
    CALL(trmm, side, uplo, trans, diag, M, N, scalar(alpha), onA, PITCH, stored(whole, b), PITCH, onC, PITCH);
    expectStored(onC, whole, scaled(alpha, sided(op, b)));
    CALL(trsm, side, uplo, trans, diag, M, N, scalar(beta), onA, PITCH, onC, PITCH);
    expectStored(onC, whole, scaled(alpha * beta, b));

    void *const first = stored(whole, sided(op, b)), *const second = stored(whole, sided(op, other));
    CALL(trsmBatched, side, uplo, trans, diag, M, N, scalar(alpha), listOf(onA, onA), PITCH, listOf(first, second),
         PITCH, 2);
    expectStored(first, whole, scaled(alpha, b));
    expectStored(second, whole, scaled(alpha, other));
}

static void checkElementwise(void) {
    const cublasOperation_t transB = (cublasOperation_t)pick(3);
    const Dense a = anyMatrix(M, N), b = anyMatrix(M, N), x = anyMatrix(side == CUBLAS_SIDE_LEFT ? M : N, 1);
    void *const onA = stored(whole, operated(trans, a)), *const onB = stored(whole, operated(transB, b));
    void *const onC = stored(whole, a), *const onX = stored(vector, x);
    CALL(geam, trans, transB, M, N, scalar(alpha), onA, PITCH, scalar(beta), onB, PITCH, onC, PITCH);
    Dense c = combination(alpha, a, beta, b);
    expectStored(onC, whole, c);
    CALL(dgmm, side, M, N, onC, PITCH, onX, STEP, onC, PITCH);
    EACH_CELL (c, i, j) c.at[i][j] *= x.at[side == CUBLAS_SIDE_LEFT ? i : j][0];
    expectStored(onC, whole, c);
}

/* Large values off the diagonal make it regular, and make the rows change places. */
static void checkFactors(void) {
    Dense a = anyMatrix(M, M), singular = a, inverse = a, identity = scaled(0, a);
    for (int i = 0; i < M; i++) {
        a.at[i][(i + 1) % M] = 32;
        singular.at[i][0] = 0;
        identity.at[i][i] = 1;
    }
    const Dense x = anyMatrix(M, N);
    int *const pivots = nextCells(), *const infos = nextCells(), argumentInfo = 1;
    void *const lists = listOf(stored(whole, a), stored(whole, singular));
    CALL(getrfBatched, M, lists, PITCH, pivots, infos, 2);
    EXPECT(pivots[0], M);
    EXPECT(infos[0], 0);
    EXPECT(infos[1], 1);

    void *const onX = stored(whole, product(operated(trans, a), x)), *const onInverse = stored(whole, inverse);
    CALL(getrsBatched, trans, M, N, lists, PITCH, pivots, listOf(onX, NULL), PITCH, &argumentInfo, 1);
    EXPECT(argumentInfo, 0);
    expectStored(onX, whole, x);
    CALL(getriBatched, M, lists, PITCH, pivots, listOf(onInverse, NULL), PITCH, infos, 1);
    EACH_CELL (inverse, i, j) inverse.at[i][j] = getNumber(onInverse, placeOf(whole, M, i, j));
    expectStored(stored(whole, product(a, inverse)), whole, identity);
}

static void checkTypedVectors(void) {
    static const cudaDataType types[] = {CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F};
    const cudaDataType type = types[kind], real = types[kind % 2];
    const Dense x = anyMatrix(M, 1), y = anyMatrix(M, 1);
    void *const onX = stored(vector, x), *const onY = stored(vector, y), *const result = stored(whole, anyMatrix(0, 0));
    routineAtHand = "an Ex routine";
    CHECK(cublasDotEx(handle, M, onX, type, STEP, onY, type, STEP, result, type, type));
    expectStored(result, whole, product(transposed(x, false), y));
    CHECK(cublasDotcEx(handle, M, onX, type, STEP, onY, type, STEP, result, type, type));
    expectStored(result, whole, product(adjoint(x), y));
    Dense norm = product(adjoint(x), x);
    putNumber(result, 0, 0);
    CHECK(cublasNrm2Ex(handle, M, onX, type, STEP, result, real, real));
    norm.at[0][0] = sqrt(creal(norm.at[0][0]));
    expectStored(result, whole, norm);
    CHECK(cublasScalEx(handle, M, scalar(beta), type, onY, type, STEP, type));
    CHECK(cublasAxpyEx(handle, M, scalar(alpha), type, onX, type, STEP, onY, type, STEP, type));
    SYNC();
    expectStored(onY, vector, combination(alpha, x, beta, y));
}

static void checkRefusals(void) {
    const cublasStatus_t invalid = CUBLAS_STATUS_INVALID_VALUE;
    void *const a = nextCells(), *const b = nextCells(), *const one = scalar(1);
    int info = 0;
    EXPECT(cublasStrsm(handle, CUBLAS_SIDE_RIGHT, uplo, trans, diag, 2, 3, one, a, 2, b, 2), invalid);
    EXPECT(cublasSsymv(handle, CUBLAS_FILL_MODE_FULL, 2, one, a, 2, a, 1, one, b, 1), invalid);
    EXPECT(cublasDger(handle, 2, 2, one, a, 0, a, 1, b, 2), invalid);
    EXPECT(cublasSgbmv(handle, trans, 2, 2, 1, 1, one, a, 2, a, 1, one, b, 1), invalid);
    EXPECT(cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 2, one, a, 2, one, b, 2, a, 2), invalid);
    EXPECT(cublasSgetrsBatched(handle, CUBLAS_OP_N, 2, 1, a, 1, NULL, b, 2, &info, 1), invalid);
    EXPECT(info < 0, true);
    CHECK(cublasSetWorkspace(handle, (char *)a + 1, 1)); /* which cuBLAS takes, though its manual asks for alignment */
}

static void checkOnce(void) {
    trans = (cublasOperation_t)pick(3);
    uplo = pick(2) ? CUBLAS_FILL_MODE_LOWER : CUBLAS_FILL_MODE_UPPER;
    diag = pick(2) ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT;
    side = pick(2) ? CUBLAS_SIDE_LEFT : CUBLAS_SIDE_RIGHT;
    alpha = anyNumber();
    beta = anyNumber();
    checkGeneralBand();
    checkBatchesOfVectors();
    for (int storage = FULL; storage <= PACKED; storage++) {
        checkHermitianTimesVector(storage);
        checkTriangleTimesVector(storage);
        if (storage != BANDED) checkHermitianUpdates(storage);
    }
    checkOuterProducts();
    for (int isHermitian = 0; isHermitian < 2; isHermitian++) {
        checkSymmetricTimesMatrix(isHermitian);
        checkRankUpdates(isHermitian);
    }
    checkTriangleTimesMatrix();
    checkElementwise();
    checkFactors();
    checkTypedVectors();
}

int main(void) {
    enum { WORKSPACE_BYTES = 4 << 20 };
    void *workspace = NULL;
    CHECK(cudaMalloc(&workspace, WORKSPACE_BYTES));
    CHECK(cublasCreate(&handle));
    checkRefusals(); /* which leaves a workspace of one byte */
    CHECK(cublasSetWorkspace(handle, workspace, WORKSPACE_BYTES));
    for (kind = SINGLE; kind < KINDS; kind++)
        for (int trial = 0; trial < TRIALS; trial++) checkOnce();
    CHECK(cublasDestroy(handle));
    CHECK(cudaFree(workspace));
    puts("ok");
}
