/* One templated kernel loads through the read-only cache, for every scalar type and every vector type. */
#include <ambi/vector_ops.h>

#include "example.h"

constexpr int count = 1000, blockThreads = 128;

template <class T> static __global__ void add(T *a, const T *b, const T *c) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) a[i] = __ldg(b + i) + __ldg(c + i);
}

/* T is one or more Scalars. Neighbouring elements differ, and the sums fit in a char. */
template <class T, class Scalar> static long check() {
    constexpr int scalars = count * sizeof(T) / sizeof(Scalar);
    auto *a = static_cast<Scalar *>(allocateShared(sizeof(T) * count * 3)), *b = a + scalars, *c = b + scalars;
    for (int i = 0; i < scalars; i++) {
        a[i] = 0;
        b[i] = (Scalar)(i % 61 + 1);
        c[i] = (Scalar)(i % 53);
    }
    AMBI_CHECK(ambiLaunch(add<T>, (count + blockThreads - 1) / blockThreads, blockThreads, 0, nullptr, (T *)a, (T *)b,
                          (T *)c));
    AMBI_CHECK(ambiDeviceSynchronize());
    long wrong = 0;
    for (int i = 0; i < scalars; i++) wrong += a[i] != (Scalar)(i % 61 + 1 + i % 53);
    AMBI_CHECK(ambiFree(a));
    return wrong;
}

template <class Scalar, class... Vectors> static long checkWidths(const char *name) {
    const long wrong = (check<Scalar, Scalar>() + ... + check<Vectors, Scalar>());
    printf("%-18s and its %zu vector types: %ld wrong\n", name, sizeof...(Vectors), wrong);
    return wrong;
}

#define CHECK_WIDTHS(Scalar, stem) checkWidths<Scalar, stem##1, stem##2, stem##3, stem##4>(#Scalar)

int main() {
    openDevice();
    const long results[] = {
        checkWidths<char>("char"),
        CHECK_WIDTHS(signed char, char),
        CHECK_WIDTHS(unsigned char, uchar),
        CHECK_WIDTHS(short, short),
        CHECK_WIDTHS(unsigned short, ushort),
        CHECK_WIDTHS(int, int),
        CHECK_WIDTHS(unsigned, uint),
        CHECK_WIDTHS(long, long),
        CHECK_WIDTHS(unsigned long, ulong),
        CHECK_WIDTHS(long long, longlong),
        CHECK_WIDTHS(unsigned long long, ulonglong),
        CHECK_WIDTHS(float, float),
        CHECK_WIDTHS(double, double),
    };
    long wrong = 0;
    for (const long result : results) wrong += result;
    return verdict(wrong);
}
