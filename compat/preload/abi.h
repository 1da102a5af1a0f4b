/* The values of cuBLAS's and cuBLASLt's enumerations that the preload uses. They are the same in versions 12 and 13,
 * and stand here so that the library builds without cuBLAS. tests/preload/abi.c holds them against NVIDIA's headers. */
#pragma once

#define AMBI_CUBLAS_VALUES(X)                                                                                          \
    X(CUBLAS_STATUS_SUCCESS, 0)                                                                                        \
    X(CUBLAS_STATUS_NOT_INITIALIZED, 1)                                                                                \
    X(CUBLAS_STATUS_EXECUTION_FAILED, 13)                                                                              \
    X(CUDA_R_32F, 0)                                                                                                   \
    X(CUDA_R_64F, 1)                                                                                                   \
    X(CUBLAS_OP_N, 0)                                                                                                  \
    X(CUBLAS_OP_C, 2)                                                                                                  \
    X(CUBLAS_POINTER_MODE_HOST, 0)                                                                                     \
    X(CUBLAS_DEFAULT_MATH, 0)                                                                                          \
    X(CUBLAS_PEDANTIC_MATH, 2)                                                                                         \
    X(CUBLAS_TF32_TENSOR_OP_MATH, 3)                                                                                   \
    X(CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION, 16)                                                            \
    X(CUBLAS_COMPUTE_32F, 68)                                                                                          \
    X(CUBLAS_COMPUTE_32F_PEDANTIC, 69)                                                                                 \
    X(CUBLAS_COMPUTE_64F, 70)                                                                                          \
    X(CUBLAS_COMPUTE_64F_PEDANTIC, 71)                                                                                 \
    X(CUBLAS_GEMM_DEFAULT, -1)                                                                                         \
    X(CUBLAS_GEMM_DEFAULT_TENSOR_OP, 99)                                                                               \
    X(CUBLASLT_ORDER_COL, 0)                                                                                           \
    X(CUBLASLT_ORDER_ROW, 1)                                                                                           \
    X(CUBLASLT_MATRIX_LAYOUT_TYPE, 0)                                                                                  \
    X(CUBLASLT_MATRIX_LAYOUT_ORDER, 1)                                                                                 \
    X(CUBLASLT_MATRIX_LAYOUT_ROWS, 2)                                                                                  \
    X(CUBLASLT_MATRIX_LAYOUT_COLS, 3)                                                                                  \
    X(CUBLASLT_MATRIX_LAYOUT_LD, 4)                                                                                    \
    X(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, 5)                                                                           \
    X(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, 6)                                                                  \
    X(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE, 0)                                                                            \
    X(CUBLASLT_MATMUL_DESC_POINTER_MODE, 2)                                                                            \
    X(CUBLASLT_MATMUL_DESC_TRANSA, 3)                                                                                  \
    X(CUBLASLT_MATMUL_DESC_TRANSB, 4)                                                                                  \
    X(CUBLASLT_MATMUL_DESC_EPILOGUE, 7)                                                                                \
    X(CUBLASLT_MATMUL_DESC_BIAS_POINTER, 8)                                                                            \
    X(CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE, 10)                                                                      \
    X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, 11)                                                                   \
    X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, 12)                                                                        \
    X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE, 13)                                                              \
    X(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE, 22)                                                                 \
    X(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE, 26)                                                                         \
    X(CUBLASLT_EPILOGUE_DEFAULT, 1)                                                                                    \
    X(CUBLASLT_EPILOGUE_RELU, 2)                                                                                       \
    X(CUBLASLT_EPILOGUE_BIAS, 4)                                                                                       \
    X(CUBLASLT_EPILOGUE_RELU_BIAS, 6)                                                                                  \
    X(CUBLASLT_EPILOGUE_GELU, 32)                                                                                      \
    X(CUBLASLT_EPILOGUE_GELU_BIAS, 36)                                                                                 \
    X(CUBLASLT_EPILOGUE_GELU_AUX, 160)                                                                                 \
    X(CUBLASLT_EPILOGUE_GELU_AUX_BIAS, 164)                                                                            \
    X(CUBLASLT_EPILOGUE_DGELU, 192)                                                                                    \
    X(CUBLASLT_EPILOGUE_DGELU_BGRAD, 208)                                                                              \
    X(CUBLASLT_EPILOGUE_BGRADA, 256)                                                                                   \
    X(CUBLASLT_EPILOGUE_BGRADB, 512)

#define AMBI_CUBLAS_ENUMERATOR(name, value) ABI_##name = (value),
enum { AMBI_CUBLAS_VALUES(AMBI_CUBLAS_ENUMERATOR) };

typedef int Status; /* cublasStatus_t, or cudaError_t */
