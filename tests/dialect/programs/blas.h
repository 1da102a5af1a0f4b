/* The same calls through either vendor's names. The program defines BLAS, CONSTANT and DATA. */
#pragma once

#include "check.h"

static void levelOne(BLAS(Handle_t) handle) {
    const float host[] = {3, 0, -4, 0, 1, 0}, two = 2;
    float *x = managed<float>(3), *y = managed<float>(3), *onDevice = managed<float>(1), result = 0, back[3];
    int index = 0;
    CHECK(BLAS(SetVector)(3, sizeof(float), host, 2, x, 1));
    CHECK(BLAS(Snrm2)(handle, 2, x, 1, &result));
    EXPECT(result, 5);
    CHECK(BLAS(Isamax)(handle, 3, x, 1, &index));
    EXPECT(index, 2);
    CHECK(BLAS(Isamin)(handle, 3, x, 1, &index));
    EXPECT(index, 3);
    CHECK(BLAS(Scopy)(handle, 3, x, 1, y, 1));
    CHECK(BLAS(Saxpy)(handle, 3, &two, x, 1, y, 1));

    CHECK(BLAS(SetPointerMode)(handle, CONSTANT(POINTER_MODE_DEVICE)));
    CHECK(BLAS(Sdot)(handle, 3, x, 1, y, 1, onDevice));
    CHECK(BLAS(Sscal)(handle, 3, onDevice, x, 1));
    CHECK(BLAS(SetPointerMode)(handle, CONSTANT(POINTER_MODE_HOST)));
    SYNC();
    CHECK(BLAS(GetVector)(3, sizeof(float), x, 1, back, 1));
    EXPECT(back[1], -4 * 78);
}

static void products(BLAS(Handle_t) handle) {
    const double one = 1, ten = 10;
    double *a = managed<double>(8), *c = managed<double>(8), **lists = managed<double *>(2);
    for (int i = 0; i < 8; i++) a[i] = i + 1, c[i] = 1;
    lists[0] = a + 4, lists[1] = c + 4;
    CHECK(BLAS(Dgemv)(handle, CONSTANT(OP_T), 2, 2, &one, a, 2, a + 4, 1, &ten, c, 1));
    CHECK(BLAS(DgemmBatched)(handle, CONSTANT(OP_N), CONSTANT(OP_T), 2, 2, 2, &one, lists, 2, lists, 2, &ten, lists + 1,
                             2, 1));
    SYNC();
    EXPECT(c[1], 10 + 3 * 5 + 4 * 6);
    EXPECT(c[5], 10 + 6 * 5 + 8 * 7);
    const double zero = 0;
    CHECK(BLAS(DgemmStridedBatched)(handle, CONSTANT(OP_N), CONSTANT(OP_N), 2, 2, 2, &one, a, 2, 4, a, 2, 0, &zero, c,
                                    2, 4, 2));
    SYNC();
    EXPECT(c[7], 6 * 3 + 8 * 4);
    EXPECT(BLAS(Dgemm)(handle, CONSTANT(OP_N), CONSTANT(OP_N), 2, 2, -1, &one, a, 2, a, 2, &zero, c, 2),
           CONSTANT(STATUS_INVALID_VALUE));

    const float alpha = 0.5f, beta = 0;
    unsigned short *halves = managed<unsigned short>(8);
    halves[0] = 0x4000, halves[1] = 0x4200; /* 2 and 3 */
    CHECK(BLAS(GemmEx)(handle, CONSTANT(OP_T), CONSTANT(OP_N), 1, 1, 2, &alpha, halves, DATA(R_16F), 2, halves,
                       DATA(R_16F), 2, &beta, halves + 4, DATA(R_16F), 1, CONSTANT(COMPUTE_32F),
                       CONSTANT(GEMM_DEFAULT)));
    SYNC();
    EXPECT(halves[4], 0x4680); /* 6.5 */
}

static void checkBlas() {
    BLAS(Handle_t) handle = nullptr;
    RUNTIME(Stream_t) stream = nullptr, kept = nullptr;
    CHECK(RUNTIME(StreamCreate)(&stream));
    CHECK(BLAS(Create)(&handle));
    CHECK(BLAS(SetStream)(handle, stream));
    CHECK(BLAS(SetMathMode)(handle, CONSTANT(DEFAULT_MATH)));
    CHECK(BLAS(GetStream)(handle, &kept));
    EXPECT(kept == stream, true);
    levelOne(handle);
    products(handle);
    CHECK(BLAS(Destroy)(handle));
    puts("ok");
}
