#include <fenv.h>
#include <float.h>
#include <math.h>

#include "checks.h"
#include "support/support.h"

TestSuite(intrinsics, .init = requireDevice);

Test(intrinsics, on_bits_give_cudas_results) { runChecks(&checkBitIntrinsics_kernel, 1); }
Test(intrinsics, on_integers_give_cudas_results) { runChecks(&checkIntegerIntrinsics_kernel, 1); }
Test(intrinsics, on_floats_give_cudas_results) { runChecks(&checkFloatIntrinsics_kernel, 1); }
Test(intrinsics, conversions_saturate) { runChecks(&checkConversions_kernel, 1); }
Test(intrinsics, half_rounds_to_even_and_computes) { runChecks(&checkHalf_kernel, 64); }
Test(intrinsics, bfloat16_rounds_to_even_and_computes) { runChecks(&checkBfloat16_kernel, 64); }

Test(intrinsics, vectors_compute_load_and_store) {
    runChecksOn(&checkVectors_kernel, ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), 0, deviceMemory(64));
}

/* Edge values, small integers whose results are exact, and random values over float's range or double's. */
static double testOperand(void) {
    static const double edges[] = {0,        1,  3, FLT_MAX, FLT_MIN, FLT_TRUE_MIN, DBL_MAX, DBL_MIN, DBL_TRUE_MIN,
                                   INFINITY, NAN};
    const uint64_t kind = randomBits() % 8;
    if (kind == 0) return copysign(edges[randomBits() % LENGTH(edges)], randomUniform());
    if (kind == 1) return round(8 * randomUniform());
    const int span = kind < 5 ? 3 : kind < 7 ? 140 : 1070;
    return ldexp(randomUniform() + randomUniform() * 0x1p-30, (int)(span * randomUniform()));
}

static bool sameValue(double a, double b) { return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b); }

static void assertRounded(const RoundingCase *tested, int mode) {
    static const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    /* Volatile keeps the arithmetic between the two changes of mode. */
    const volatile double a = tested->a, b = tested->b, c = tested->c;
    const volatile float x = (float)a, y = (float)b, z = (float)c;
    const volatile long long whole = tested->whole;
    fesetround(modes[mode]);
    const volatile double wide[] = {a + b, a - b, a * b, a / b, fma(a, b, c), 1 / a, sqrt(a), (double)whole};
    const volatile float narrow[] = {x + y, x - y, x * y, x / y, fmaf(x, y, z), 1 / x, sqrtf(x), (float)whole};
    fesetround(FE_TONEAREST);
    for (int i = 0; i < ROUNDED_OPERATIONS; i++) {
        if (sameValue(tested->wide[mode][i], wide[i]) && sameValue(tested->narrow[mode][i], narrow[i])) continue;
        cr_assert_fail("mode %d, operation %d on %a, %a, %a: got %a and %a, not %a and %a", mode, i, a, b, c,
                       tested->wide[mode][i], tested->narrow[mode][i], wide[i], narrow[i]);
    }
}

Test(intrinsics, each_rounding_mode_matches_the_hosts_hardware) {
    enum { BLOCKS = 400, CASES = 64 * BLOCKS };
    RoundingCase *cases = managedMemory(CASES * sizeof *cases);
    for (int i = 0; i < CASES; i++) {
        cases[i].a = testOperand();
        cases[i].b = testOperand();
        cases[i].c = i % 4 ? testOperand() : -cases[i].a * cases[i].b; /* some cancel */
        cases[i].whole = (long long)randomBits() >> i % 64;
    }
    ASSERT_OK(roundEachWay_launch(ambiDim3(BLOCKS, 1, 1), ambiDim3(64, 1, 1), 0, NULL, (RoundingCases){cases}));
    ASSERT_OK(ambiDeviceSynchronize());
    for (int i = 0; i < CASES * ROUNDING_MODES; i++) assertRounded(&cases[i / ROUNDING_MODES], i % ROUNDING_MODES);
}
