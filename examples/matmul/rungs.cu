#include "rungs.h"

AMBI_KERNEL(multiplyNaive, m) {
    const size_t n = m.n, row = blockIdx.y * TILE + threadIdx.y, column = blockIdx.x * TILE + threadIdx.x;
    if (row >= n || column >= n) return;
    float sum = 0;
    for (size_t k = 0; k < n; k++) sum += m.a[row * n + k] * m.b[k * n + column];
    m.c[row * n + column] = sum;
}

/* Each value that a block loads into shared memory serves 16 threads. */
AMBI_KERNEL(multiplyTiled, m) {
    __shared__ float a[TILE][TILE], b[TILE][TILE];
    const unsigned x = threadIdx.x, y = threadIdx.y;
    const size_t n = m.n, row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;
    float sum = 0;
    for (size_t first = 0; first < n; first += TILE) {
        a[y][x] = row < n && first + x < n ? m.a[row * n + first + x] : 0;
        b[y][x] = first + y < n && column < n ? m.b[(first + y) * n + column] : 0;
        __syncthreads();
        for (int k = 0; k < TILE; k++) sum += a[y][k] * b[k][x];
        __syncthreads();
    }
    if (row < n && column < n) m.c[row * n + column] = sum;
}

AMBI_KERNEL(countWrong, check) {
    const Matrices m = check.matrices;
    const size_t n = m.n, row = blockIdx.y * TILE + threadIdx.y, column = blockIdx.x * TILE + threadIdx.x;
    if (row >= n || column >= n) return;
    double sum = 0, magnitude = 0;
    for (size_t k = 0; k < n; k++) {
        const double product = (double)m.a[row * n + k] * m.b[k * n + column];
        sum += product;
        magnitude += fabs(product);
    }
    const double bound = fmax(16.0, sqrt((double)n)) * 0x1p-23 * magnitude;
    if (!(fabs(m.c[row * n + column] - sum) <= bound)) atomicAdd(check.wrong, 1ULL); /* so a NaN counts */
}
