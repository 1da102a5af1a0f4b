/* The vector ALU's floating-point instructions. Where a card approximates, as in v_rcp_f32 and v_exp_f32, the result
 * here is the host's, which is within the error that AMD states but need not be the same bits. */
#include "division.h"
#include "numbers.h"

/* FP16 is computed as float. That rounds once in effect, but for a fused multiply-add. */
static inline float fmaHalf(float a, float b, float c) { return narrowToOdd((double)a * b + c); }
#define leastF16 leastF32
#define mostF16 mostF32

/* The unfused multiply-add has no subnormals. */
static inline float mad(float a, float b, float c) { return flushed(flushed(flushed(a) * flushed(b)) + flushed(c)); }

/* Never 1, although the difference may round to it. */
static inline double fraction(double value, double belowOne) {
    const double part = value - floor(value);
    return part > belowOne ? belowOne : part;
}

static inline double mantissaOf(double value) {
    int exponent;
    return frexp(value, &exponent);
}

static inline int exponentOf(double value) { return isfinite(value) && value != 0 ? ilogb(value) + 1 : 0; }

/* The argument is in turns. A multiple of a quarter is exact. */
static inline double sineOfTurns(double turns) {
    const double reduced = turns == 0 ? turns : turns - rint(turns);
    return fabs(reduced) == 0.5 ? 0 : sin(2 * M_PI * reduced);
}

static inline double cosineOfTurns(double turns) { return sineOfTurns(0.25 - fabs(turns - rint(turns))); }

static inline float median(float a, float b, float c) {
    if (isnan(a) || isnan(b) || isnan(c)) return leastF32(leastF32(a, b), c);
    return mostF32(leastF32(a, b), leastF32(mostF32(a, b), c));
}

/* IEEE's minimum and maximum, in which a NaN wins. */
#define STRICT(choose, a, b) (isnan(a) || isnan(b) ? NAN : choose(a, b))
static inline float minimum(float a, float b) { return STRICT(leastF32, a, b); }
static inline float maximum(float a, float b) { return STRICT(mostF32, a, b); }

static inline uint32_t flushedHalves(uint32_t pair) {
    const uint32_t low = pair & HALF_INFINITY ? 0xffff : 0x8000, high = pair >> 16 & HALF_INFINITY ? 0xffff : 0x8000;
    return pair & (high << 16 | low);
}

static inline float dotHalves(uint32_t a, uint32_t b, float c) {
    return (float)((double)fromHalf(a) * fromHalf(b) + (double)fromHalf(a >> 16) * fromHalf(b >> 16) + c);
}

static inline float dotBfloats(uint32_t a, uint32_t b, float c) {
    return (float)((double)fromBfloat(a) * fromBfloat(b) + (double)fromBfloat(a >> 16) * fromBfloat(b >> 16) + c);
}

#define ROWS "reals.def"
#include "vector_table.h"

FAMILY(realFamily, definitions);
