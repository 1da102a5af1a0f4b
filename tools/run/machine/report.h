/* What is printed about a wave: why it stopped, and the trace of its instructions. */
#pragma once

#include "wave.h"

enum { REGISTER_NAME_BYTES = 16 };
void nameRegister(char name[REGISTER_NAME_BYTES], OperandKind kind, unsigned number);

/* Its text, its function and, given -g, its source line. The caller frees the result. */
char *describeInstruction(Program *program, uint64_t address);

void traceStart(const Wave *wave);
/* After the instruction has run. `lanes` were active before it. */
void traceInstruction(const Wave *wave, const Instruction *instruction, uint64_t lanes);
