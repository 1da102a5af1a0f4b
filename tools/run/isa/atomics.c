/* Atomic operations, on any kind of memory. The lanes take their turns in order. */
#include "addresses.h"

static uint32_t addHalves(uint32_t a, uint32_t b) {
    return bitsF16(fromHalf(a >> 16) + fromHalf(b >> 16)) << 16 | bitsF16(fromHalf(a) + fromHalf(b));
}

static uint32_t addBfloats(uint32_t a, uint32_t b) {
    return toBfloat(fromBfloat(a >> 16) + fromBfloat(b >> 16)) << 16 | toBfloat(fromBfloat(a) + fromBfloat(b));
}

/* The name after "atomic_", the type, how many values each lane gives, and the new value from `old`, a and b. */
#define INTEGER_ATOMICS(ROW, bits)                                                                                     \
    ROW(swap_b##bits, U##bits, 1, a)                                                                                   \
    ROW(cmpswap_b##bits, U##bits, 2, old == b ? a : old)                                                               \
    ROW(cmpst_b##bits, U##bits, 2, old == a ? b : old)                                                                 \
    ROW(add_u##bits, U##bits, 1, old + a)                                                                              \
    ROW(sub_u##bits, U##bits, 1, old - a)                                                                              \
    ROW(inc_u##bits, U##bits, 1, old >= a ? 0 : old + 1)                                                               \
    ROW(dec_u##bits, U##bits, 1, old == 0 || old > a ? a : old - 1)                                                    \
    ROW(min_u##bits, U##bits, 1, LEAST(old, a))                                                                        \
    ROW(max_u##bits, U##bits, 1, MOST(old, a))                                                                         \
    ROW(min_i##bits, I##bits, 1, LEAST(old, a))                                                                        \
    ROW(max_i##bits, I##bits, 1, MOST(old, a))                                                                         \
    ROW(and_b##bits, U##bits, 1, old &a)                                                                               \
    ROW(or_b##bits, U##bits, 1, old | a)                                                                               \
    ROW(xor_b##bits, U##bits, 1, old ^ a)

#define REAL_ATOMICS(ROW, bits)                                                                                        \
    ROW(add_f##bits, F##bits, 1, old + a)                                                                              \
    ROW(min_f##bits, F##bits, 1, leastF##bits(old, a))                                                                 \
    ROW(max_f##bits, F##bits, 1, mostF##bits(old, a))

#define ATOMICS(ROW)                                                                                                   \
    INTEGER_ATOMICS(ROW, 32)                                                                                           \
    INTEGER_ATOMICS(ROW, 64)                                                                                           \
    REAL_ATOMICS(ROW, 32)                                                                                              \
    REAL_ATOMICS(ROW, 64)                                                                                              \
    ROW(pk_add_f16, U32, 1, addHalves(old, a))                                                                         \
    ROW(pk_add_bf16, U32, 1, addBfloats(old, a))

#define ATOMIC_FUNCTION(name, T, values, expression)                                                                   \
    static uint64_t name(uint64_t before, uint64_t data, uint64_t other) {                                             \
        __attribute__((unused)) const Value##T old = read##T((uint32_t)before, before >> 32),                          \
                                               a = read##T((uint32_t)data, data >> 32),                                \
                                               b = read##T((uint32_t)other, other >> 32);                              \
        return bits##T(expression);                                                                                    \
    }
ATOMICS(ATOMIC_FUNCTION)

/* Returns the old value. */
static uint64_t update(Wave *wave, const Definition *definition, void *place, uint64_t data, uint64_t other) {
    const bool wide = isWide(definition->result);
    for (;;) {
        uint64_t old = wide ? __atomic_load_n((uint64_t *)place, __ATOMIC_SEQ_CST)
                            : __atomic_load_n((uint32_t *)place, __ATOMIC_SEQ_CST);
        const uint64_t value = definition->atomic(old, data, other);
        if (value == old) return old;
        wave->spin.changedMemory = true;
        if (wide ? __sync_bool_compare_and_swap((uint64_t *)place, old, value)
                 : __sync_bool_compare_and_swap((uint32_t *)place, (uint32_t)old, (uint32_t)value))
            return old;
    }
}

static uint64_t laneValue(const Wave *wave, unsigned first, unsigned words, unsigned lane) {
    return readU64(wave->v[first][lane], words > 1 ? wave->v[first + 1][lane] : 0);
}

/* An LDS instruction names its second value, and the others keep it in the registers after the first. */
static void runAtomic(Wave *wave, const Instruction *instruction) {
    const Definition *definition = instruction->definition;
    const unsigned words = 1 + isWide(definition->result), data = instruction->sources[DATA].first;
    const unsigned other = definition->variant < 2           ? data
                           : instruction->space == SPACE_LDS ? instruction->sources[OTHER].first
                                                             : data + words;
    Access access;
    Lanes olds = {0};
    locate(wave, instruction, instruction->offsets[0], 4 * words, true, &access);
    EACH_LANE (lane, access.lanes) {
        if ((uintptr_t)access.places[lane] % (4 * words) != 0)
            stopWave(wave, "the address of lane %u's atomic operation is not a multiple of %u", (unsigned)lane,
                     4 * words);
        const uint64_t old = update(wave, definition, access.places[lane], laneValue(wave, data, words, lane),
                                    laneValue(wave, other, words, lane));
        olds.rows[LOW_ROW][lane] = (uint32_t)old;
        olds.rows[HIGH_ROW][lane] = (uint32_t)(old >> 32);
    }
    const bool returns = instruction->control & ATOMIC_RETURNS;
    if (returns) commit(wave, &instruction->results[0], REST_KEPT, &olds, activeLanes(wave));
    issueAccess(wave, instruction, returns);
}

static bool prepareAtomic(Instruction *instruction, Decoding *decoding) {
    Syntax *syntax = &decoding->syntax;
    const char *hint = takeModifier(syntax, "th");
    const bool returns = strstr(syntax->mnemonic, "_rtn") || takeModifier(syntax, "glc") ||
                         takeModifier(syntax, "sc0") || (hint && strstr(hint, "RETURN"));
    if (!bindAddress(instruction, decoding, returns,
                     decoding->space == SPACE_LDS ? (int)instruction->definition->variant : 1))
        return false;
    if (returns) instruction->results[0].count = 1 + isWide(instruction->definition->result);
    if (returns) instruction->control |= ATOMIC_RETURNS;
    instruction->run = runAtomic;
    return true;
}

#define ATOMIC_ROW(name, T, values, expression)                                                                        \
    {"atomic_" #name, CLASS_MEMORY, prepareAtomic, T, .variant = (values), .atomic = name},
static const Definition definitions[] = {ATOMICS(ATOMIC_ROW)};

FAMILY(atomicFamily, definitions);
