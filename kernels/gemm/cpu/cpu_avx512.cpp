/* AVX-512 has 32 registers: 24 hold sums, 2 a step of B, and 1 a value of A. */
#include <immintrin.h>

#include "block.h"

namespace {

struct Avx512 {
    static constexpr const char *summary = "packed panels and AVX-512's FMAs, on all cores";
    static constexpr int vectorBytes = 64, tileRows = 12, tileVectors = 2, depth = 256;
    static constexpr ambiPrecision precision = ambiPrecisionReproducible;
    static constexpr bool (*isUsable)() = ambiHasAvx512;

    static AMBI_DEVICE __m512 multiplyAdd(__m512 a, __m512 b, __m512 c) { return _mm512_fmadd_ps(a, b, c); }
    static AMBI_DEVICE __m512d multiplyAdd(__m512d a, __m512d b, __m512d c) { return _mm512_fmadd_pd(a, b, c); }
};

} // namespace

AMBI_CPU_VARIANTS(cpu_avx512, Avx512);
