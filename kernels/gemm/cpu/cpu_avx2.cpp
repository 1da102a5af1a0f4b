/* AVX2 with FMA has 16 registers: 12 hold sums, 2 a step of B, and 1 a value of A. */
#include <immintrin.h>

#include "block.h"

namespace {

struct Avx2 {
    static constexpr const char *summary = "packed panels and AVX2's FMAs, on all cores";
    static constexpr int vectorBytes = 32, tileRows = 6, tileVectors = 2, depth = 384;
    static constexpr ambiPrecision precision = ambiPrecisionReproducible;
    static constexpr bool (*isUsable)() = ambiHasAvx2;

    static AMBI_DEVICE __m256 multiplyAdd(__m256 a, __m256 b, __m256 c) { return _mm256_fmadd_ps(a, b, c); }
    static AMBI_DEVICE __m256d multiplyAdd(__m256d a, __m256d b, __m256d c) { return _mm256_fmadd_pd(a, b, c); }
};

} // namespace

AMBI_CPU_VARIANTS(cpu_avx2, Avx2);
