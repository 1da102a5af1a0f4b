/* nvcuda::wmma in each shape and type. The block's three warps each multiply their own matrices. */
#include <cuda_bf16.h>
#include <mma.h>

#include "check.h"

using namespace nvcuda;

enum { WARPS = 3, ROOM = 32 * 32, PITCH = 32 };

/* A is row-major, B column-major, and C is read by rows and written by columns. */
template <int m, int n, int k, class T, class Stored, class Sum>
__global__ void multiply(const Stored *a, const Stored *b, const Sum *c, Sum *d) {
    const int own = (int)threadIdx.x / 32 * ROOM;
    wmma::fragment<wmma::matrix_a, m, n, k, T, wmma::row_major> left;
    wmma::fragment<wmma::matrix_b, m, n, k, T, wmma::col_major> right;
    wmma::fragment<wmma::accumulator, m, n, k, Sum> sums, added;
    wmma::fill_fragment(sums, Sum(1.0f));
    wmma::load_matrix_sync(left, a + own, PITCH);
    wmma::load_matrix_sync(right, b + own, PITCH);
    wmma::load_matrix_sync(added, c + own, PITCH, wmma::mem_row_major);
    wmma::mma_sync(sums, left, right, sums);
    for (int i = 0; i < sums.num_elements; i++) sums.x[i] = sums.x[i] + added.x[i];
    wmma::store_matrix_sync(d + own, sums, PITCH, wmma::mem_col_major);
}

static float valueAt(int i, int salt) { return (float)((i * salt + i / 7) % 9 - 4); }

template <int m, int n, int k, class T, class Sum, class Stored = T> static void check() {
    Stored *a = managed<Stored>(WARPS * ROOM), *b = managed<Stored>(WARPS * ROOM);
    Sum *c = managed<Sum>(WARPS * ROOM), *d = managed<Sum>(WARPS * ROOM);
    for (int i = 0; i < WARPS * ROOM; i++)
        a[i] = Stored(valueAt(i, 5)), b[i] = Stored(valueAt(i, 11)), c[i] = Sum(valueAt(i, 2));
    multiply<m, n, k, T><<<1, 32 * WARPS>>>(a, b, c, d);
    SYNC();
    for (int i = 0; i < WARPS * ROOM; i++) {
        const int own = i / ROOM * ROOM, row = i % PITCH, column = i % ROOM / PITCH;
        float wanted = 1 + valueAt(own + row * PITCH + column, 2);
        for (int step = 0; step < k; step++)
            wanted += valueAt(own + row * PITCH + step, 5) * valueAt(own + column * PITCH + step, 11);
        EXPECT((float)d[i], row < m && column < n ? wanted : 0);
    }
}

int main() {
    check<16, 16, 16, half, float>();
    check<32, 8, 16, half, half>();
    check<8, 32, 16, __nv_bfloat16, float>();
    check<16, 16, 16, signed char, int>();
    check<16, 16, 8, wmma::precision::tf32, float, float>();
    check<8, 8, 4, double, double>();
    puts("ok");
}
