#include "machine.h"

#include <stddef.h>

__attribute__((unused)) static uint64_t hashWords(const unsigned long long *words, size_t count) {
    const uint64_t fnvPrime = 0x100000001b3;
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) hash = (hash ^ words[i]) * fnvPrime;
    return hash;
}

#if defined(__x86_64__)

uintptr_t ambiInstructionOf(const ucontext_t *context) { return (uintptr_t)context->uc_mcontext.gregs[REG_RIP]; }

uint64_t ambiHashRegisters(const ucontext_t *context) {
    return hashWords((const unsigned long long *)context->uc_mcontext.gregs, REG_RIP); /* which follows them */
}

/* The bytes of a ModRM byte, and of the SIB byte and the displacement that it calls for. */
static int operandBytes(const uint8_t *modrm) {
    enum { INDIRECT, DISPLACED_8, DISPLACED_32, REGISTER, HAS_SIB = 4, HAS_NO_BASE = 5 };
    const int mode = modrm[0] >> 6, rm = modrm[0] & 7;
    if (mode == REGISTER) return 1;
    const int base = rm == HAS_SIB ? modrm[1] & 7 : rm;
    const int displacement = mode == DISPLACED_8 ? 1 : mode == DISPLACED_32 || base == HAS_NO_BASE ? 4 : 0;
    return 1 + (rm == HAS_SIB) + displacement;
}

static bool isPrefix(uint8_t byte) {
    const bool isRex = (byte & 0xf0) == 0x40;
    const bool isSegment = (byte & 0xe7) == 0x26 || byte == 0x64 || byte == 0x65;
    const bool isSize = byte == 0x66 || byte == 0x67;
    return isRex || isSegment || isSize;
}

bool ambiSkipDivision(ucontext_t *context) {
    enum { DIVIDE_BYTE = 0xf6, DIVIDE = 0xf7, AH = 0xff00 };
    greg_t *registers = context->uc_mcontext.gregs;
    const uint8_t *opcode = (const uint8_t *)registers[REG_RIP]; /* NOLINT(performance-no-int-to-ptr) */
    while (isPrefix(*opcode)) opcode++;
    if (*opcode == DIVIDE_BYTE) registers[REG_RAX] &= ~(greg_t)AH;
    else if (*opcode == DIVIDE) registers[REG_RDX] = 0;
    else return false;
    registers[REG_RIP] = (greg_t)(opcode + 1 + operandBytes(opcode + 1));
    return true;
}

#else

#if defined(__aarch64__)
uintptr_t ambiInstructionOf(const ucontext_t *context) { return context->uc_mcontext.pc; }

uint64_t ambiHashRegisters(const ucontext_t *context) {
    return hashWords(context->uc_mcontext.regs, sizeof context->uc_mcontext.regs / sizeof *context->uc_mcontext.regs);
}
#else
uintptr_t ambiInstructionOf(const ucontext_t *context) { return (void)context, 0; }
uint64_t ambiHashRegisters(const ucontext_t *context) { return (void)context, 0; }
#endif

/* Division does not trap on these. */
bool ambiSkipDivision(ucontext_t *context) { return (void)context, false; }

#endif
