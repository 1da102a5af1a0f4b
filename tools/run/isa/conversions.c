/* The vector ALU's conversions. */
#include "numbers.h"

/* Toward zero. What is out of range saturates, and NaN gives 0. */
static inline int64_t truncated(double value, double least, double most) {
    return isnan(value) ? 0 : (int64_t)MOST(least, LEAST(value, most));
}

static inline int64_t toI32(double value) { return truncated(value, INT32_MIN, INT32_MAX); }
static inline int64_t toU32(double value) { return truncated(value, 0, UINT32_MAX); }

static inline uint32_t halfTowardZero(float value) {
    const uint32_t nearest = bitsF16(value);
    return nearest - (fabsf(fromHalf(nearest)) > fabsf(value));
}

static inline uint32_t pair(uint32_t low, uint32_t high) { return high << 16 | (low & 0xffff); }

static inline uint32_t normalized(float value, int least, int most) {
    return (uint32_t)truncated(rint((double)value * most), least, most);
}

static inline uint32_t insertByte(float value, uint32_t place, uint32_t word) {
    const unsigned shift = 8 * (place & 3);
    return (word & ~(0xffu << shift)) | (uint32_t)truncated(rintf(value), 0, UINT8_MAX) << shift;
}

#define ROWS "conversions.def"
#include "vector_table.h"

FAMILY(conversionFamily, definitions);
