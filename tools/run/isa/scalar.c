/* The scalar ALU. */
#include "scalar.h"

#include "operands.h"

/* What an operation does to SCC, besides what its expression assigns. */
enum { KEEPS, NONZERO, SAVES_EXEC };

static uint32_t withCarry(uint64_t sum, uint32_t *scc) {
    *scc = sum >> 32 != 0;
    return (uint32_t)sum;
}

static uint32_t withOverflow(int64_t sum, uint32_t *scc) {
    *scc = sum != (int32_t)sum;
    return (uint32_t)sum;
}

/* The second source has the offset in its low bits, and the width in bits 16 to 22. */
static uint64_t extract(uint64_t value, uint32_t field, unsigned bits, bool isSigned) {
    const unsigned offset = field & (bits - 1), width = LEAST(field >> 16 & 0x7f, 64);
    if (isSigned) return (uint64_t)signExtend((uint64_t)((int64_t)value >> offset), width);
    return value >> offset & lowBits(width);
}

static uint32_t magnitude(uint32_t value) { return value & floatSign ? -value : value; }
static int leadingZeros64(uint64_t value) { return value ? __builtin_clzll(value) : -1; }
static uint64_t reverseBits64(uint64_t value) { return readU64(reverseBits(value >> 32), reverseBits(value)); }

/* Inlined into a function for each row. An operation that saves EXEC has it as its second source, gives it the value,
 * and gives the destination the old one. */
__attribute__((always_inline)) static inline void runScalar(Wave *wave, const Instruction *instruction,
                                                            ScalarFunction *operation, int rule) {
    const Operand *result = &instruction->results[0];
    const uint64_t first = readScalar(wave, &instruction->sources[0]);
    const uint64_t second = readScalar(wave, &instruction->sources[1]);
    const uint64_t value = operation(first, second, readScalar(wave, result), &wave->s[SCC]);
    writeScalar(wave, result, rule == SAVES_EXEC ? second : value);
    if (rule == SAVES_EXEC) writeScalar(wave, &instruction->sources[1], value);
    if (rule != KEEPS) wave->s[SCC] = value != 0;
}

#define OP(name, D, A, B, rule, expression)                                                                            \
    SCALAR_FUNCTION(name, D, A, B, expression)                                                                         \
    static void run_##name(Wave *wave, const Instruction *instruction) { runScalar(wave, instruction, name, rule); }
#include "scalar.def"
#undef OP

static bool prepareScalar(Instruction *instruction, Decoding *decoding) {
    const Definition *definition = instruction->definition;
    const Syntax *syntax = &decoding->syntax;
    int next = 0;
    if (definition->result != NONE) instruction->results[0] = syntax->operands[next++];
    else instruction->results[0] = (Operand){.kind = CONSTANT, .first = DISCARDED};
    const int written = definition->variant == SAVES_EXEC || definition->sources[1] == NONE ? 1 : 2;
    if (syntax->operandCount != next + written) return false;
    for (int i = 0; i < written; i++)
        instruction->sources[i] = bindConstant(syntax->operands[next++], definition->sources[i]);

    instruction->run = definition->run;
    if (definition->variant != SAVES_EXEC) return true;
    instruction->sources[1] = (Operand){.kind = SCALAR, .first = EXEC, .count = 1 + isWide(definition->result)};
    instruction->results[1] = instruction->sources[1];
    return true;
}

#define OP(name, D, A, B, rule, expression) {#name, CLASS_SCALAR, prepareScalar, D, {A, B}, rule, .run = run_##name},
static const Definition definitions[] = {
#include "scalar.def" /* NOLINT(readability-duplicate-include) */
};

FAMILY(scalarFamily, definitions);
