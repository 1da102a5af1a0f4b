/* hipBLASLt's names, where ambi supplies them. blas_lt.c tests what they do. */
#include <hipblaslt/hipblaslt.h>

#include "check.h"

int main(void) {
    const float alpha = 2, beta = 0;
    const hipblasLtEpilogue_t epilogue = HIPBLASLT_EPILOGUE_RELU_AUX;
    const int64_t auxPitch = 2;
    float *values = NULL;
    hipblasLtHandle_t handle = NULL;
    hipblasLtMatmulDesc_t matmul = NULL;
    hipblasLtMatrixLayout_t layout = NULL;
    CHECK(hipMallocManaged((void **)&values, sizeof(float[12]), hipMemAttachGlobal));
    values[0] = 1, values[1] = -3, values[2] = 0, values[3] = 2;
    CHECK(hipblasLtCreate(&handle));
    CHECK(hipblasLtMatmulDescCreate(&matmul, HIPBLAS_COMPUTE_32F, HIP_R_32F));
    CHECK(hipblasLtMatmulDescSetAttribute(matmul, HIPBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue));
    float *const aux = values + 8;
    CHECK(hipblasLtMatmulDescSetAttribute(matmul, HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, &aux, sizeof aux));
    CHECK(hipblasLtMatmulDescSetAttribute(matmul, HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, &auxPitch, sizeof auxPitch));
    CHECK(hipblasLtMatrixLayoutCreate(&layout, HIP_R_32F, 2, 2, 2));
    CHECK(hipblasLtMatmul(handle, matmul, &alpha, values, layout, values, layout, &beta, values + 4, layout, values + 4,
                          layout, NULL, NULL, 0, NULL));
    SYNC();
    EXPECT(values[5], 0);
    EXPECT(values[7], 8);
    EXPECT(aux[1], -18); /* the value before ReLU, and no mask */
    CHECK(hipblasLtMatrixLayoutDestroy(layout) || hipblasLtMatmulDescDestroy(matmul) || hipblasLtDestroy(handle));
    CHECK(hipFree(values));
    puts("ok");
}
