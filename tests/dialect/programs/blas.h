/* The same calls through either vendor's names. The program defines BLAS, CONSTANT and DATA. */
#pragma once

#include "blas_products.h"
#include "blas_vectors.h"

static void checkScalarsOnDevice(BLAS(Handle_t) handle) {
    float *x = managed<float>(2), *squares = managed<float>(1);
    x[0] = 3, x[1] = -4;
    BLAS(PointerMode_t) mode = CONSTANT(POINTER_MODE_HOST);
    CHECK(BLAS(SetPointerMode)(handle, CONSTANT(POINTER_MODE_DEVICE)));
    CHECK(BLAS(GetPointerMode)(handle, &mode));
    EXPECT(mode, CONSTANT(POINTER_MODE_DEVICE));
    CHECK(BLAS(Sdot)(handle, 2, x, 1, x, 1, squares));
    CHECK(BLAS(Sscal)(handle, 2, squares, x, 1));
    CHECK(BLAS(SetPointerMode)(handle, CONSTANT(POINTER_MODE_HOST)));
    SYNC();
    EXPECT(x[1], -4 * 25);
}

static void checkCopies(RUNTIME(Stream_t) stream) {
    const int host[] = {1, 2, 3, 4, 5, 6}, bytes = sizeof *host;
    int *device = managed<int>(8), back[8] = {0};
    CHECK(BLAS(SetVector)(3, bytes, host, 2, device, 1));
    CHECK(BLAS(GetVector)(3, bytes, device, 1, back, 3));
    EXPECT(back[6], 5);
    CHECK(BLAS(SetMatrix)(2, 2, bytes, host, 3, device, 4));
    CHECK(BLAS(GetMatrix)(2, 2, bytes, device, 4, back, 2));
    EXPECT(back[2], 4);
    CHECK(BLAS(SetVectorAsync)(2, bytes, host + 1, 4, device, 2, stream));
    CHECK(BLAS(GetVectorAsync)(2, bytes, device, 2, back, 1, stream));
    SYNC();
    EXPECT(back[1], 6);
    CHECK(BLAS(SetMatrixAsync)(3, 2, bytes, host, 3, device, 4, stream));
    CHECK(BLAS(GetMatrixAsync)(2, 2, bytes, device + 1, 4, back, 2, stream));
    SYNC();
    EXPECT(back[2], 5);
}

static void checkRefusals(BLAS(Handle_t) handle) {
    const double one = 1;
    double *a = managed<double>(4);
    EXPECT(BLAS(Dgemm)(handle, CONSTANT(OP_N), CONSTANT(OP_N), 2, 2, -1, &one, a, 2, a, 2, &one, a, 2),
           CONSTANT(STATUS_INVALID_VALUE));
    EXPECT(BLAS(Dgemv)(handle, CONSTANT(OP_N), 2, 2, &one, a, 1, a, 1, &one, a, 1), CONSTANT(STATUS_INVALID_VALUE));
}

static void checkBlas() {
    BLAS(Handle_t) handle = nullptr;
    RUNTIME(Stream_t) stream = nullptr, kept = nullptr;
    BLAS(Math_t) mode = CONSTANT(PEDANTIC_MATH);
    CHECK(RUNTIME(StreamCreate)(&stream));
    CHECK(BLAS(Create)(&handle));
    CHECK(BLAS(SetStream)(handle, stream));
    CHECK(BLAS(GetStream)(handle, &kept));
    EXPECT(kept == stream, true);
    CHECK(BLAS(SetMathMode)(handle, CONSTANT(DEFAULT_MATH)));
    CHECK(BLAS(GetMathMode)(handle, &mode));
    EXPECT(mode, CONSTANT(DEFAULT_MATH));
    checkLevelOne(handle);
    checkLongSums(handle);
    checkProducts(handle);
    checkScalarsOnDevice(handle);
    checkCopies(stream);
    checkRefusals(handle);
    CHECK(BLAS(Destroy)(handle));
    puts("ok");
}
