/* The types that instructions read and write. For each type T, the tables of operations use `Value##T`, the C type
 * of an operand; `read##T`, which makes one from a register's words; and `bits##T`, which turns a result back. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef enum {
    NONE,
    U16,
    I16,
    F16,
    U32,
    I32,
    F32,
    U64,
    I64,
    F64,
    F16X2, /* two halves, as their bits */
    MASK,  /* this lane's bit of a scalar: VCC, unless the text names another */
    LANE,  /* the lane's number */
    SIGNS, /* the modifier neg_lo, which says of each integer source whether it is signed */
    TRUTH, /* the modifier bitop3: a truth table */
} Type;

static inline bool isNarrow(Type type) { return type == U16 || type == I16 || type == F16; }
static inline bool isWide(Type type) { return type == U64 || type == I64 || type == F64; }
static inline bool isReal(Type type) { return type == F16 || type == F32 || type == F64; }

#define LEAST(a, b) ((a) < (b) ? (a) : (b))
#define MOST(a, b) ((a) > (b) ? (a) : (b))

static const uint32_t floatSign = 0x80000000, floatExponent = 0x7f800000, floatQuietBit = 0x400000;

static inline float asFloat(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double asDouble(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint32_t bitsF32(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline uint64_t bitsF64(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* A half's exponent has a bias of 15 and a float's of 127, and its fraction is 13 bits shorter. */
enum { HALF_SHIFT = 13, HALF_REBIAS = 127 - 15, HALF_INFINITY = 0x7c00, HALF_QUIET_BIT = 0x200 };

static inline float fromHalf(uint32_t bits) {
    const uint32_t magnitude = bits & 0x7fff;
    const uint32_t rebias = magnitude >= HALF_INFINITY ? 2 * HALF_REBIAS : HALF_REBIAS;
    const uint32_t normal = (magnitude << HALF_SHIFT) + (rebias << 23);
    const uint32_t subnormal = bitsF32((float)(int32_t)magnitude * 0x1p-24f);
    return asFloat((magnitude < 0x400 ? subnormal : normal) | (bits & 0x8000) << 16);
}

/* Adding a power of two whose last place is the half's lets the host's own adder round, to nearest even. */
static inline uint32_t bitsF16(float value) {
    const uint32_t magnitude = bitsF32(value) & ~floatSign, sign = bitsF32(value) >> 16 & 0x8000;
    const uint32_t lowest = (HALF_REBIAS + 1) << 23, highest = (HALF_REBIAS + 31) << 23;
    const uint32_t exponent = LEAST(MOST(magnitude & floatExponent, lowest), highest);
    const uint32_t power = exponent + (HALF_SHIFT << 23);
    const uint32_t steps = bitsF32(asFloat(magnitude) + asFloat(power)) - power;
    const uint32_t rounded = LEAST(((exponent - lowest) >> HALF_SHIFT) + steps, HALF_INFINITY);
    const uint32_t nan = HALF_INFINITY | HALF_QUIET_BIT | (magnitude >> HALF_SHIFT & 0x3ff);
    return sign | (magnitude > floatExponent ? nan : rounded);
}

static inline float fromBfloat(uint32_t bits) { return asFloat(bits << 16); }

static inline uint32_t toBfloat(float value) {
    const uint32_t bits = bitsF32(value);
    return (isnan(value) ? bits | floatQuietBit : bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

/* Rounds to odd, so that rounding the result to a half is as good as rounding once. */
static inline float narrowToOdd(double value) {
    const float near = (float)value;
    if (near == value || isnan(value) || (bitsF32(near) & 1)) return near;
    return asFloat(fabsf(near) > fabs(value) ? bitsF32(near) - 1 : bitsF32(near) + 1);
}

/* A subnormal becomes a zero of its sign. */
static inline float flushed(float value) {
    const uint32_t bits = bitsF32(value);
    return asFloat(bits & floatExponent ? bits : bits & floatSign);
}

/* The 8-bit formats. CDNA3's have no infinity and no negative zero, and their exponent's bias is one more. */
typedef enum { E4M3, E5M2, E4M3_FNUZ, E5M2_FNUZ } ByteFormat;
float fromByteFloat(uint32_t bits, ByteFormat format);
uint32_t toByteFloat(float value, ByteFormat format);

typedef uint32_t ValueNONE, ValueU16, ValueU32, ValueF16X2, ValueMASK, ValueLANE, ValueSIGNS, ValueTRUTH;
typedef int32_t ValueI16, ValueI32;
typedef uint64_t ValueU64;
typedef int64_t ValueI64;
typedef float ValueF16, ValueF32;
typedef double ValueF64;

/* Macros, so that a word that the type lacks is never read. */
#define readNONE(low, high) 0u
#define readU16(low, high) ((uint16_t)(low))
#define readI16(low, high) ((int16_t)(low))
#define readF16(low, high) fromHalf(low)
#define readU32(low, high) ((uint32_t)(low))
#define readI32(low, high) ((int32_t)(low))
#define readF32(low, high) asFloat(low)
#define readU64(low, high) ((uint64_t)(high) << 32 | (uint32_t)(low))
#define readI64(low, high) ((int64_t)readU64(low, high))
#define readF64(low, high) asDouble(readU64(low, high))
#define readF16X2 readU32
#define readMASK readU32
#define readLANE readU32
#define readSIGNS readU32
#define readTRUTH readU32

#define bitsNONE(value) ((void)(value), 0u)
#define bitsU16(value) ((uint32_t)(uint16_t)(value))
#define bitsI16 bitsU16
#define bitsU32(value) ((uint32_t)(value))
#define bitsI32 bitsU32
#define bitsU64(value) ((uint64_t)(value))
#define bitsI64 bitsU64

/* The low `count` bits, for a count of 0 to 64. */
static inline uint64_t lowBits(unsigned count) { return count < 64 ? (1ULL << count) - 1 : ~0ULL; }

static inline int64_t signExtend(uint64_t value, unsigned bits) {
    return bits ? (int64_t)(value << (64 - bits)) >> (64 - bits) : 0;
}

/* The ISA's searches give -1 where there is no such bit. */
static inline int leadingZeros(uint32_t value) { return value ? __builtin_clz(value) : -1; }
static inline int trailingZeros(uint64_t value) { return value ? __builtin_ctzll(value) : -1; }

static inline uint32_t reverseBits(uint32_t value) {
    value = __builtin_bswap32(value);
    value = (value & 0x0f0f0f0f) << 4 | (value >> 4 & 0x0f0f0f0f);
    value = (value & 0x33333333) << 2 | (value >> 2 & 0x33333333);
    return (value & 0x55555555) << 1 | (value >> 1 & 0x55555555);
}

/* IEEE's minimumNumber and maximumNumber: a NaN loses to a number, and -0 is less than +0. */
#define ORDER_REALS(T, Real, make)                                                                                     \
    static inline Real least##T(Real a, Real b) {                                                                      \
        return a == b ? make(bits##T(a) | bits##T(b)) : a < b || b != b ? a : b;                                       \
    }                                                                                                                  \
    static inline Real most##T(Real a, Real b) {                                                                       \
        return a == b ? make(bits##T(a) & bits##T(b)) : a > b || b != b ? a : b;                                       \
    }
ORDER_REALS(F32, float, asFloat)
ORDER_REALS(F64, double, asDouble)
