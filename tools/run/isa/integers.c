/* The vector ALU's integer and bitwise instructions. */
#include "numbers.h"

static inline int64_t saturate(int64_t value, int64_t least, int64_t most) { return MOST(least, LEAST(value, most)); }
static inline int64_t saturateI32(int64_t value) { return saturate(value, INT32_MIN, INT32_MAX); }
static inline int64_t saturateU32(int64_t value) { return saturate(value, 0, UINT32_MAX); }
static inline int64_t saturateI16(int64_t value) { return saturate(value, INT16_MIN, INT16_MAX); }
static inline int64_t saturateU16(int64_t value) { return saturate(value, 0, UINT16_MAX); }

/* The multipliers' 24-bit inputs. */
static inline uint64_t u24(uint32_t value) { return value & 0xffffff; }
static inline int64_t i24(uint32_t value) { return (int32_t)(value << 8) >> 8; }

#define MEDIAN(a, b, c) MOST(LEAST(a, b), LEAST(MOST(a, b), c))

static inline uint32_t distance(uint32_t a, uint32_t b) { return a > b ? a - b : b - a; }
static inline uint32_t ones(uint32_t count) { return (1u << (count & 31)) - 1; }

static inline int64_t element(uint32_t word, unsigned index, unsigned bits, bool isSigned) {
    const uint32_t field = word >> index * bits & ones(bits);
    return isSigned ? signExtend(field, bits) : field;
}

/* Bits 0 and 1 of `signs` say whether the elements of a and of b are signed. */
enum { UNSIGNED = 0, SIGNED = 3 };
static inline int64_t dot(uint32_t a, uint32_t b, unsigned bits, unsigned signs) {
    int64_t sum = 0;
    for (unsigned i = 0; i < 32 / bits; i++) sum += element(a, i, bits, signs & 1) * element(b, i, bits, signs & 2);
    return sum;
}

/* With `masked`, elements where b is zero do not count. */
static inline uint32_t sumOfDistances(uint32_t a, uint32_t b, unsigned bits, bool masked) {
    uint32_t sum = 0;
    for (unsigned i = 0; i < 32 / bits; i++)
        if (!masked || element(b, i, bits, false))
            sum += distance(element(a, i, bits, false), element(b, i, bits, false));
    return sum;
}

static inline uint32_t averageBytes(uint32_t a, uint32_t b, uint32_t roundUp) {
    uint32_t result = 0;
    for (unsigned i = 0; i < 4; i++)
        result |= (uint32_t)(element(a, i, 8, false) + element(b, i, 8, false) + (roundUp >> 8 * i & 1)) / 2 << 8 * i;
    return result;
}

/* A selector of 0 to 7 is a byte of high:low, 8 to 11 spreads the sign of byte 1, 3, 5 or 7, 12 is 0x00, and any
 * more is 0xff. */
static inline uint32_t permutedByte(uint32_t high, uint32_t low, uint32_t selector) {
    const uint32_t byte = (selector & 4 ? high : low) >> 8 * (selector & 3) & 0xff;
    const uint32_t sign = (selector & 2 ? high : low) >> (16 * (selector & 1) + 15) & 1;
    return selector < 8 ? byte : selector < 12 ? sign * 0xff : selector == 12 ? 0 : 0xff;
}

static inline uint32_t permuteBytes(uint32_t high, uint32_t low, uint32_t selectors) {
    uint32_t result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8)
        result |= permutedByte(high, low, selectors >> shift & 0xff) << shift;
    return result;
}

/* Bit 4a + 2b + c of the table is the result for those bits of the sources. */
static inline uint32_t lookUpBits(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
    uint32_t result = 0;
    for (unsigned row = 0; row < 8; row++)
        result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c) & -(table >> row & 1);
    return result;
}

static inline uint32_t extractSigned(int32_t value, uint32_t offset, uint32_t width) {
    const uint32_t field = (uint32_t)(value >> (offset & 31)) & ones(width), sign = (ones(width) + 1) >> 1;
    return (field ^ sign) - sign;
}

/* Bit 64 of the sum, when both are extended by their signs. */
static inline bool sumIsNegative(int64_t a, int64_t b) {
    int64_t sum;
    return __builtin_add_overflow(a, b, &sum) ? a < 0 : sum < 0;
}

#define ROWS "integers.def"
#include "vector_table.h"

FAMILY(integerFamily, definitions);
