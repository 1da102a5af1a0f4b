/* ambi and the vendor's BLAS on one stream and the same buffers, with one wait at the end: ambi's streams and pointers
 * are the vendor's. It adds up the elements of A A x. */
#include <ambi/algorithms.h>
#include <ambi/gemm.h>

#include "../example.h"
#include "blas.h"

enum { N = 96 };

int main(void) {
    openDevice();
    float *a = allocateShared(sizeof(float[N][N])), *square = allocateShared(sizeof(float[N][N]));
    float *x = allocateShared(sizeof(float[N])), *y = allocateShared(sizeof(float[N])),
          *sum = allocateShared(sizeof *sum);
    for (int i = 0; i < N * N; i++) a[i] = (float)(i * i % 7 % 3);
    for (int i = 0; i < N; i++) x[i] = (float)(i % 4);
    float expected = 0; /* small whole numbers add exactly in any order */
    for (int row = 0; row < N; row++)
        for (int k = 0; k < N; k++)
            for (int column = 0; column < N; column++) expected += a[row * N + k] * a[k * N + column] * x[column];

    ambiStream_t stream;
    AMBI_CHECK(ambiStreamCreate(&stream));
    AMBI_CHECK(ambiSgemm(ambiRowMajor, ambiNoTrans, ambiNoTrans, N, N, N, 1, a, N, a, N, 0, square, N, stream));
    const bool taken = vendorGemv(N, square, x, y, stream);
    AMBI_CHECK(ambiSumF32(y, N, sum, stream));
    AMBI_CHECK(ambiStreamSynchronize(stream));

    printf("The sum is %.0f, and should be %.0f\n", *sum, expected);
    const bool right = taken && *sum == expected;
    AMBI_CHECK(ambiStreamDestroy(stream));
    float *const buffers[] = {a, square, x, y, sum};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++) AMBI_CHECK(ambiFree(buffers[i]));
    return verdict(!right);
}
