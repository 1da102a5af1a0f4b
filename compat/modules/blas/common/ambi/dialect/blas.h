/* The BLAS behind cuBLAS's and hipBLAS's names where the back end has another: the vendor's library on a GPU, and
 * CBLAS on the CPU. Matrices are column-major. Complex and half values pass as void, so any dialect's types fit. */
#pragma once

#include <ambi/runtime.h>

#include <ambi/dialect/blas_choices.h>
#include <ambi/dialect/library_types.h>

AMBI_BEGIN_C

typedef struct ambiBlasContext *ambiBlasHandle_t;

typedef enum {
    AMBI_BLAS_STATUS_SUCCESS,
    AMBI_BLAS_STATUS_NOT_INITIALIZED,
    AMBI_BLAS_STATUS_ALLOC_FAILED,
    AMBI_BLAS_STATUS_INVALID_VALUE,
    AMBI_BLAS_STATUS_ARCH_MISMATCH,
    AMBI_BLAS_STATUS_MAPPING_ERROR,
    AMBI_BLAS_STATUS_EXECUTION_FAILED,
    AMBI_BLAS_STATUS_INTERNAL_ERROR,
    AMBI_BLAS_STATUS_NOT_SUPPORTED,
    AMBI_BLAS_STATUS_LICENSE_ERROR,
    AMBI_BLAS_STATUS_HANDLE_IS_NULLPTR,
    AMBI_BLAS_STATUS_INVALID_ENUM,
    AMBI_BLAS_STATUS_UNKNOWN,
} ambiBlasStatus_t;

typedef enum {
    AMBI_BLAS_POINTER_MODE_HOST,
    AMBI_BLAS_POINTER_MODE_DEVICE,
} ambiBlasPointerMode_t;

typedef enum {
    AMBI_BLAS_DEFAULT_MATH,
    AMBI_BLAS_TENSOR_OP_MATH,
    AMBI_BLAS_PEDANTIC_MATH,
    AMBI_BLAS_TF32_TENSOR_OP_MATH,
    AMBI_BLAS_XF32_XDL_MATH,
    AMBI_BLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16,
} ambiBlasMath_t;

typedef enum {
    AMBI_BLAS_COMPUTE_16F = 64,
    AMBI_BLAS_COMPUTE_16F_PEDANTIC,
    AMBI_BLAS_COMPUTE_32F,
    AMBI_BLAS_COMPUTE_32F_PEDANTIC,
    AMBI_BLAS_COMPUTE_32F_FAST_16F,
    AMBI_BLAS_COMPUTE_32F_FAST_16BF,
    AMBI_BLAS_COMPUTE_32F_FAST_TF32,
    AMBI_BLAS_COMPUTE_64F,
    AMBI_BLAS_COMPUTE_64F_PEDANTIC,
    AMBI_BLAS_COMPUTE_32I,
    AMBI_BLAS_COMPUTE_32I_PEDANTIC,
} ambiBlasComputeType_t;

typedef enum {
    AMBI_BLAS_GEMM_DEFAULT,
    AMBI_BLAS_GEMM_DFALT = 0,
    AMBI_BLAS_GEMM_DEFAULT_TENSOR_OP,
} ambiBlasGemmAlgo_t;

const char *ambiNameBlasStatus(ambiBlasStatus_t status, int asCublas);

ambiBlasStatus_t ambiBlasCreate(ambiBlasHandle_t *handle);
/* A handle whose real gemm calls go to ambiGemm. It opens the back end's library at the first other routine. */
ambiBlasStatus_t ambiCreateBlasOnOwnGemm(ambiBlasHandle_t *handle);
#ifdef AMBI_BLAS_OWN_GEMM
#define ambiBlasCreate ambiCreateBlasOnOwnGemm
#endif
ambiBlasStatus_t ambiBlasDestroy(ambiBlasHandle_t handle);
ambiBlasStatus_t ambiBlasSetStream(ambiBlasHandle_t handle, ambiStream_t stream);
ambiBlasStatus_t ambiBlasGetStream(ambiBlasHandle_t handle, ambiStream_t *stream);
ambiBlasStatus_t ambiBlasSetPointerMode(ambiBlasHandle_t handle, ambiBlasPointerMode_t mode);
ambiBlasStatus_t ambiBlasGetPointerMode(ambiBlasHandle_t handle, ambiBlasPointerMode_t *mode);
/* A math mode permits less precision. Only NVIDIA's library uses the permission. */
ambiBlasStatus_t ambiBlasSetMathMode(ambiBlasHandle_t handle, ambiBlasMath_t mode);
ambiBlasStatus_t ambiBlasGetMathMode(ambiBlasHandle_t handle, ambiBlasMath_t *mode);
/* It lasts until the stream is set. */
ambiBlasStatus_t ambiBlasSetWorkspace(ambiBlasHandle_t handle, void *workspace, size_t bytes);

/* For cublas.h: the current device's handle, or NULL, and the calling thread's last failure. */
ambiBlasHandle_t ambiImplicitBlas(void);
ambiBlasStatus_t ambiCloseImplicitBlas(void);
ambiBlasStatus_t ambiSwapImplicitStatus(ambiBlasStatus_t status);

ambiBlasStatus_t ambiBlasSetVector(int n, int elementBytes, const void *from, int fromStep, void *to, int toStep);
ambiBlasStatus_t ambiBlasGetVector(int n, int elementBytes, const void *from, int fromStep, void *to, int toStep);
ambiBlasStatus_t ambiBlasSetMatrix(int rows, int columns, int elementBytes, const void *from, int fromPitch, void *to,
                                   int toPitch);
ambiBlasStatus_t ambiBlasGetMatrix(int rows, int columns, int elementBytes, const void *from, int fromPitch, void *to,
                                   int toPitch);
ambiBlasStatus_t ambiBlasSetVectorAsync(int n, int elementBytes, const void *from, int fromStep, void *to, int toStep,
                                        ambiStream_t stream);
ambiBlasStatus_t ambiBlasGetVectorAsync(int n, int elementBytes, const void *from, int fromStep, void *to, int toStep,
                                        ambiStream_t stream);
ambiBlasStatus_t ambiBlasSetMatrixAsync(int rows, int columns, int elementBytes, const void *from, int fromPitch,
                                        void *to, int toPitch, ambiStream_t stream);
ambiBlasStatus_t ambiBlasGetMatrixAsync(int rows, int columns, int elementBytes, const void *from, int fromPitch,
                                        void *to, int toPitch, ambiStream_t stream);

/* `compute` is an ambiBlasComputeType_t or, as in older versions, an ambiLibraryType. */
ambiBlasStatus_t ambiBlasGemmStridedBatchedEx(ambiBlasHandle_t handle, ambiBlasOperation_t transA,
                                              ambiBlasOperation_t transB, int m, int n, int k, const void *alpha,
                                              const void *a, ambiLibraryType typeA, int lda, long long strideA,
                                              const void *b, ambiLibraryType typeB, int ldb, long long strideB,
                                              const void *beta, void *c, ambiLibraryType typeC, int ldc,
                                              long long strideC, int batches, int compute,
                                              ambiBlasGemmAlgo_t algorithm);
ambiBlasStatus_t ambiBlasGemmBatchedEx(ambiBlasHandle_t handle, ambiBlasOperation_t transA, ambiBlasOperation_t transB,
                                       int m, int n, int k, const void *alpha, const void *a, ambiLibraryType typeA,
                                       int lda, const void *b, ambiLibraryType typeB, int ldb, const void *beta,
                                       const void *c, ambiLibraryType typeC, int ldc, int batches, int compute,
                                       ambiBlasGemmAlgo_t algorithm);
ambiBlasStatus_t ambiBlasGemmEx(ambiBlasHandle_t handle, ambiBlasOperation_t transA, ambiBlasOperation_t transB, int m,
                                int n, int k, const void *alpha, const void *a, ambiLibraryType typeA, int lda,
                                const void *b, ambiLibraryType typeB, int ldb, const void *beta, void *c,
                                ambiLibraryType typeC, int ldc, int compute, ambiBlasGemmAlgo_t algorithm);
ambiBlasStatus_t ambiBlasSgemmEx(ambiBlasHandle_t handle, ambiBlasOperation_t transA, ambiBlasOperation_t transB, int m,
                                 int n, int k, const float *alpha, const void *a, ambiLibraryType typeA, int lda,
                                 const void *b, ambiLibraryType typeB, int ldb, const float *beta, void *c,
                                 ambiLibraryType typeC, int ldc);

#include <ambi/dialect/blas_families.h>

#define AMBI_BLAS_CALL(name, family, element, scalar, cblas) AMBI_BLAS_SIGNATURE(name, family, element, scalar);
#include <ambi/dialect/blas.def>
#include <ambi/dialect/blas_extensions.def>
#include <ambi/dialect/blas_matrices.def>
#undef AMBI_BLAS_CALL

AMBI_END_C
