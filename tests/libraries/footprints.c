/* Calls each library with arrays that hold exactly what it uses, and with nothing else of them written. The call that
 * the argument names gets an array that is one element short. */
#include <cublas_v2.h>
#include <cufft.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nccl.h>
#include <stdbool.h>
#include <string.h>

#include "../dialect/programs/check.h"

enum { N = 4, PITCH = 6, SPAN = (N - 1) * PITCH + N };

static const char *victim;
static const float one = 1, zero = 0;

static float *unwritten(int length) {
    float *values = NULL;
    CHECK(cudaMalloc((void **)&values, (size_t)length * sizeof *values));
    return values;
}

static float *target(const char *call, int length) { return unwritten(length - (strcmp(call, victim) == 0)); }

static void *copyOf(const void *values, size_t bytes) {
    void *copy = unwritten((int)(bytes / sizeof(float)));
    CHECK(cudaMemcpy(copy, values, bytes, cudaMemcpyHostToDevice));
    return copy;
}

/* Writes rows j - above to j + below of each column j, with a heavy diagonal. */
static float *withBand(float *matrix, int pitch, int below, int above) {
    for (int j = 0; j < N; j++)
        for (int i = j > above ? j - above : 0; i <= j + below && i < N; i++)
            CHECK(cudaMemcpy(matrix + j * pitch + i, &(float){i == j ? 2 * N : 1}, sizeof(float),
                             cudaMemcpyHostToDevice));
    return matrix;
}

static float *whole(void) { return withBand(unwritten(SPAN), PITCH, N, N); }

static float *zeros(const char *call, int length) {
    float *values = target(call, length);
    CHECK(cudaMemset(values, 0, (size_t)(length - (strcmp(call, victim) == 0)) * sizeof *values));
    return values;
}

static void callBlas(void) {
    cublasHandle_t blas = NULL;
    const float *a = whole(), *row = a; /* a vector whose increment is PITCH */
    CHECK(cublasCreate(&blas));
    CHECK(cublasSaxpy_v2(blas, N, &one, row, PITCH, zeros("axpy", N), 1));
    CHECK(cublasSgemv(blas, CUBLAS_OP_T, N, N, &one, a, PITCH, row, PITCH, &zero, target("gemv", N), 1));
    CHECK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_T, N, N, N, &one, a, PITCH, a, PITCH, &zero, target("gemm", SPAN),
                      PITCH));
    const float *inputs[] = {a, a};
    float *results[] = {unwritten(SPAN), target("gemm_batched", SPAN)};
    void *list = copyOf(inputs, sizeof inputs);
    CHECK(cublasSgemmBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, N, N, N, &one, list, PITCH, list, PITCH, &zero,
                             copyOf(results, sizeof results), PITCH, 2));
    CHECK(cublasSsyrk(blas, CUBLAS_FILL_MODE_UPPER, CUBLAS_OP_N, N, N, &one, a, PITCH, &zero, target("syrk", SPAN),
                      PITCH));
    CHECK(cublasStrsv(blas, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, N,
                      withBand(unwritten(SPAN), PITCH, N, -1), PITCH, zeros("trsv", N), 1));
    float *band = unwritten(N * PITCH); /* whose diagonal is its second row */
    withBand(band + 1, PITCH - 1, 2, 1);
    CHECK(cublasSgbmv(blas, CUBLAS_OP_N, N, N, 2, 1, &one, band, PITCH, row, PITCH, &zero, target("gbmv", N), 1));
    CHECK(cublasSgeam(blas, CUBLAS_OP_T, CUBLAS_OP_N, N, N, &one, a, PITCH, &zero, unwritten(SPAN), PITCH,
                      target("geam", SPAN), PITCH));
    CHECK(cublasDestroy(blas));
}

static void callFft(void) {
    cufftHandle plan = 0;
    CHECK(cufftPlanMany(&plan, 1, (int[]){N}, (int[]){PITCH}, 1, PITCH, (int[]){N}, 1, N / 2 + 1, CUFFT_R2C, N));
    CHECK(cufftExecR2C(plan, whole(), (cufftComplex *)target("fft", 2 * N * (N / 2 + 1))));
    CHECK(cufftDestroy(plan));
}

static void callSolver(void) {
    cusolverDnHandle_t solver = NULL;
    CHECK(cusolverDnCreate(&solver));
    int *info = (int *)target("potrf", 2) + 1;
    CHECK(cusolverDnSpotrf(solver, CUBLAS_FILL_MODE_LOWER, N, withBand(unwritten(SPAN), PITCH, N, 0), PITCH, NULL, 0,
                           info));
    CHECK(cusolverDnDestroy(solver));
}

static void callSparse(void) {
    const int diagonal[N] = {0, 1, 2, 3};
    void *indices = copyOf(diagonal, sizeof diagonal);
    cusparseHandle_t sparse = NULL;
    cusparseSpMatDescr_t a = NULL;
    cusparseDnVecDescr_t x = NULL, y = NULL;
    CHECK(cusparseCreate(&sparse));
    CHECK(cusparseCreateCoo(&a, N, N, N, indices, indices, whole(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO,
                            CUDA_R_32F));
    CHECK(cusparseCreateDnVec(&x, N, whole(), CUDA_R_32F) || cusparseCreateDnVec(&y, N, target("spmv", N), CUDA_R_32F));
    CHECK(cusparseSpMV(sparse, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a, x, &zero, y, CUDA_R_32F,
                       CUSPARSE_SPMV_ALG_DEFAULT, NULL));
    CHECK(cusparseDestroySpMat(a) || cusparseDestroyDnVec(x) || cusparseDestroyDnVec(y) || cusparseDestroy(sparse));
}

static void callNccl(void) {
    ncclComm_t comm = NULL;
    CHECK(ncclCommInitAll(&comm, 1, NULL));
    CHECK(ncclAllReduce(whole(), target("all_reduce", N), N, ncclFloat, ncclSum, comm, NULL));
    CHECK(ncclCommDestroy(comm));
}

int main(int count, char **arguments) {
    victim = arguments[count - 1];
    callBlas();
    callFft();
    callSolver();
    callSparse();
    callNccl();
    SYNC();
    CHECK(cudaDeviceReset());
}
