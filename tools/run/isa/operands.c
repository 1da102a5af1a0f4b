#include "operands.h"

#define FOUR_BITS(n) 1u << (n), 2u << (n), 4u << (n), 8u << (n)
const uint32_t laneBits[HALF_WAVE] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                      FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};

/* Loops over half a wave have a length that the compiler knows, so they become a few vector instructions. */
#define EACH_HALF(wave, base) for (int base = 0, base##End = (wave)->size; base < base##End; base += HALF_WAVE)

/* A literal has 32 bits, which are the high ones of a double. */
Operand bindConstant(Operand operand, Type type) {
    if (operand.kind != CONSTANT) return operand;
    const double real = asDouble(operand.bits);
    if (operand.notation == INLINE_REAL && (type == F16 || type == F16X2)) operand.bits = bitsF16((float)real);
    else if (operand.notation == INLINE_REAL && !isWide(type)) operand.bits = bitsF32((float)real);
    else if (operand.notation == LITERAL && type == F64 && operand.bits <= UINT32_MAX) operand.bits <<= 32;
    else if (operand.notation == LITERAL && type == I64) operand.bits = (uint64_t)(int32_t)operand.bits;
    operand.notation = INLINE_INTEGER;
    return operand;
}

static void fillRow(const Wave *wave, uint32_t *row, uint32_t value) {
    EACH_HALF (wave, base)
        for (int lane = 0; lane < HALF_WAVE; lane++) row[base + lane] = value;
}

static void copyRow(const Wave *wave, uint32_t *restrict to, const uint32_t *restrict from) {
    EACH_HALF (wave, base) memcpy(to + base, from + base, HALF_WAVE * sizeof *to);
}

void modifyLanes(const Wave *wave, const Operand *operand, Type type, Lanes *lanes) {
    if (operand->fieldBits) {
        uint32_t *row = lanes->rows[LOW_ROW];
        const unsigned left = 32 - operand->fieldShift - operand->fieldBits, right = 32 - operand->fieldBits;
        const uint32_t kept = operand->signExtended ? UINT32_MAX : UINT32_MAX >> right;
        EACH_HALF (wave, base)
            for (int lane = 0; lane < HALF_WAVE; lane++)
                row[base + lane] = (uint32_t)((int32_t)(row[base + lane] << left) >> right) & kept;
    }
    if (operand->negated || operand->absolute) {
        uint32_t *row = lanes->rows[isWide(type) ? HIGH_ROW : LOW_ROW];
        const uint32_t sign = isNarrow(type) ? floatSign >> 16 : floatSign;
        const uint32_t kept = operand->absolute ? ~sign : UINT32_MAX, flipped = operand->negated ? sign : 0;
        EACH_HALF (wave, base)
            for (int lane = 0; lane < HALF_WAVE; lane++) row[base + lane] = (row[base + lane] & kept) ^ flipped;
    }
}

const uint32_t *fetchConverted(const Wave *wave, const Operand *operand, Type type, Lanes *spare) {
    uint32_t *low = spare->rows[LOW_ROW], *high = spare->rows[HIGH_ROW];
    const uint64_t scalar = readScalar(wave, operand);
    if (type == LANE) {
        for (int lane = 0; lane < MAX_LANES; lane++) low[lane] = lane;
    } else if (type == MASK) {
        EACH_HALF (wave, base)
            for (int lane = 0; lane < HALF_WAVE; lane++)
                low[base + lane] = ((uint32_t)(scalar >> base) & laneBits[lane]) != 0;
    } else if (operand->kind == VECTOR) {
        copyRow(wave, low, wave->v[operand->first]);
        if (isWide(type)) copyRow(wave, high, wave->v[operand->first + 1]);
    } else {
        fillRow(wave, low, (uint32_t)scalar);
        if (isWide(type)) fillRow(wave, high, (uint32_t)(scalar >> 32));
    }
    if (!isPlain(operand)) modifyLanes(wave, operand, type, spare);
    return low;
}

void writeLanes(const Wave *wave, uint32_t *restrict to, const uint32_t *restrict from, uint64_t mask) {
    EACH_HALF (wave, base) {
        const uint32_t half = (uint32_t)(mask >> base);
        if (half == UINT32_MAX) {
            memcpy(to + base, from + base, HALF_WAVE * sizeof *to);
            continue;
        }
        for (int lane = 0; lane < HALF_WAVE; lane++) {
            const uint32_t chosen = half & laneBits[lane] ? UINT32_MAX : 0;
            to[base + lane] = (from[base + lane] & chosen) | (to[base + lane] & ~chosen);
        }
    }
}

static void placeField(const Wave *wave, const Operand *operand, Rest rest, uint32_t *restrict row) {
    const uint32_t *old = wave->v[operand->first];
    const unsigned left = 32 - operand->fieldBits, shift = operand->fieldShift;
    const uint32_t field = UINT32_MAX >> left << shift;
    const uint32_t taken = rest == REST_SIGN_EXTENDED ? UINT32_MAX : field, kept = rest == REST_KEPT ? ~field : 0;
    EACH_HALF (wave, base)
        for (int lane = 0; lane < HALF_WAVE; lane++) {
            const uint32_t extended = (uint32_t)((int32_t)(row[base + lane] << left) >> left);
            row[base + lane] = (extended << shift & taken) | (old[base + lane] & kept);
        }
}

void commit(Wave *wave, const Operand *operand, Rest rest, Lanes *lanes, uint64_t mask) {
    if (operand->fieldBits) placeField(wave, operand, rest, lanes->rows[LOW_ROW]);
    writeLanes(wave, wave->v[operand->first], lanes->rows[LOW_ROW], mask);
    if (operand->count > 1) writeLanes(wave, wave->v[operand->first + 1], lanes->rows[HIGH_ROW], mask);
}

uint64_t lanesWith(const Wave *wave, const uint32_t *row, uint32_t bits) {
    uint64_t mask = 0;
    EACH_HALF (wave, base) {
        uint32_t half = 0;
        for (int lane = 0; lane < HALF_WAVE; lane++)
            half |= laneBits[lane] & -(uint32_t)((row[base + lane] & bits) != 0);
        mask |= (uint64_t)half << base;
    }
    return mask;
}
