/* The instructions of a code object. Each is decoded once, when a wave first reaches it. */
#pragma once

#include "wave.h"

struct Program {
    const CodeObject *object;
    const Target *target;
    int waveSize;
    uint64_t textStart, textBytes;
    Instruction *_Atomic *decoded; /* one for each 4 bytes of code */
    void *disassembler;
};

Program *newProgram(const CodeObject *object, const Target *target, int waveSize);
void freeProgram(Program *program);

/* An instruction that is not supported decodes all the same, and stops the wave that runs it. */
const Instruction *decodeAt(Program *program, uint64_t address);

/* The address must be aligned, and within the code. */
static inline const Instruction *instructionAt(Program *program, uint64_t address) {
    const Instruction *known =
        atomic_load_explicit(&program->decoded[(address - program->textStart) / 4], memory_order_acquire);
    return known ? known : decodeAt(program, address);
}
