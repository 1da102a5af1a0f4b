#include "support.h"

#include <time.h>

Matrix zeroMatrix(ambiLibraryType type, int rows, int columns) {
    enum { SPARE = 2 };
    return (Matrix){managedMemory((size_t)(rows + SPARE) * columns * bytesOf(type)), rows, columns, rows + SPARE, type};
}

Matrix randomMatrix(ambiLibraryType type, int rows, int columns) {
    const Matrix matrix = zeroMatrix(type, rows, columns);
    EACH_CELL (matrix) put(matrix, i, j, randomUniform() + randomUniform() * I);
    return matrix;
}

Matrix copyOf(Matrix matrix) {
    const Matrix copy = zeroMatrix(matrix.type, matrix.rows, matrix.columns);
    EACH_CELL (copy) put(copy, i, j, at(matrix, i, j));
    return copy;
}

Matrix adjointOf(Matrix matrix) {
    const Matrix adjoint = zeroMatrix(matrix.type, matrix.columns, matrix.rows);
    EACH_CELL (adjoint) put(adjoint, i, j, conj(at(matrix, j, i)));
    return adjoint;
}

Matrix productOf(Matrix a, Matrix b) {
    cr_assert_eq(a.columns, b.rows);
    const Matrix product = zeroMatrix(isComplex(a.type) ? a.type : b.type, a.rows, b.columns);
    EACH_CELL (product) {
        Number sum = 0;
        for (int k = 0; k < a.columns; k++) sum += at(a, i, k) * at(b, k, j);
        put(product, i, j, sum);
    }
    return product;
}

Matrix identityOf(ambiLibraryType type, int n) {
    const Matrix identity = zeroMatrix(type, n, n);
    for (int i = 0; i < n; i++) put(identity, i, i, 1);
    return identity;
}

void expectNear(Matrix got, Matrix wanted, const char *what) {
    cr_assert(got.rows == wanted.rows && got.columns == wanted.columns);
    double largest = 0;
    EACH_CELL (wanted) largest = fmax(largest, cabs(at(wanted, i, j)));
    const double tolerance = largest * (isSingle(got.type) ? 5e-5 : 1e-12);
    EACH_CELL (got) {
        const Number value = at(got, i, j), right = at(wanted, i, j);
        if (cabs(value - right) <= tolerance) continue;
        cr_expect_fail("%s, type %d: (%d, %d) is %.17g%+gi, not %.17g%+gi", what, got.type, i, j, creal(value),
                       cimag(value), creal(right), cimag(right));
        return;
    }
}

static void linger(void *unused) {
    (void)unused;
    nanosleep(&(struct timespec){.tv_nsec = 30000000}, NULL);
}

ambiStream_t lateCopy(void *target, const void *source, size_t bytes) {
    ambiStream_t stream = NULL;
    ASSERT_OK(ambiStreamCreateWithFlags(&stream, ambiStreamNonBlocking));
    ASSERT_OK(ambiLaunchHostFunc(stream, linger, NULL));
    ASSERT_OK(ambiMemcpyAsync(target, source, bytes, ambiMemcpyDefault, stream));
    return stream;
}
