/* cuBLAS's first interface, with one routine of each form. */
#include <cublas.h>

#include "check.h"

static void *upload(const void *values, int count, int elementBytes) {
    void *onDevice = NULL;
    CHECK(cublasAlloc(count, elementBytes, &onDevice));
    CHECK(cublasSetVector(count, elementBytes, values, 1, onDevice, 1));
    return onDevice;
}

static void expectMatrix(const float *onDevice, const float wanted[4]) {
    float found[4];
    CHECK(cublasGetMatrix(2, 2, sizeof *found, onDevice, 2, found, 2));
    for (int i = 0; i < 4; i++) EXPECT(found[i], wanted[i]);
}

int main(void) {
    CHECK(cublasInit());
    float *a = upload((float[]){1, 2, 3, -4}, 4, sizeof(float)), *b = upload((float[]){5, 6, 7, 8}, 4, sizeof(float));
    float *c = upload((float[]){1, 1, 1, 1}, 4, sizeof(float));
    cuDoubleComplex *z = upload((double[]){1, 2, 3, 4}, 2, sizeof(cuDoubleComplex));

    EXPECT(cublasSdot(4, a, 1, b, 1), 6);
    EXPECT(cublasSasum(4, a, 1), 10);
    EXPECT(cublasIsamax(4, a, 1), 4);
    cublasZscal(2, make_cuDoubleComplex(0, 1), z, 1);
    EXPECT(cublasZdotu(2, z, 1, z, 1).y, -28);

    cublasSgemm('T', 'n', 2, 2, 2, 2, a, 2, b, 2, 10, c, 2);
    expectMatrix(c, (float[]){44, -8, 56, -12});
    cublasStrmm('l', 'U', 'n', 'u', 2, 2, 1, a, 2, b, 2);
    expectMatrix(b, (float[]){23, 6, 31, 8});
    cublasStrsm('L', 'u', 'N', 'U', 2, 2, 1, a, 2, b, 2);
    expectMatrix(b, (float[]){5, 6, 7, 8});
    CHECK(cublasGetError());

    cublasSgemm('?', 'n', 2, 2, 2, 2, a, 2, b, 2, 10, c, 2);
    EXPECT(cublasGetError(), CUBLAS_STATUS_INVALID_VALUE);
    CHECK(cublasGetError());
    CHECK(cublasFree(a) || cublasFree(b) || cublasFree(c) || cublasFree(z));
    CHECK(cublasShutdown());
    puts("ok");
}
