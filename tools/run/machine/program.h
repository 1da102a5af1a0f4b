/* The instructions of a code object. Each is decoded when a wave first reaches it, unless its encoding has been met
 * before. */
#pragma once

#include "wave.h"

struct Program {
    const CodeObject *object;
    const Target *target;
    int waveSize;
    uint64_t textStart, textBytes;
    Instruction *_Atomic *decoded; /* one for each 4 bytes of code */
    GHashTable *byEncoding;        /* those that may stand at several addresses */
    GPtrArray *instructions;       /* all of them, each once */
    void *disassembler;
};

Program *newProgram(const CodeObject *object, const Target *target, int waveSize);
void freeProgram(Program *program);

/* An instruction that is not supported decodes all the same, and stops the wave that runs it. */
const Instruction *decodeAt(Program *program, uint64_t address);

/* The address must be aligned, and within the code. NULL if no wave has been there. */
static inline const Instruction *decodedAt(const Program *program, uint64_t address) {
    return atomic_load_explicit(&program->decoded[(address - program->textStart) / 4], memory_order_acquire);
}

static inline const Instruction *instructionAt(Program *program, uint64_t address) {
    const Instruction *known = decodedAt(program, address);
    return known ? known : decodeAt(program, address);
}
