/* Finds an instruction's row in the module's instructions.def, and writes its C++. */
#pragma once

#include "source/lexer.h"

enum { MAX_PTX_OPERANDS = 8, MAX_PTX_ELEMENTS = 8 };

/* A register, or an expression of registers and constants. */
typedef struct {
    const char *code; /* C++; NULL for _, which discards a result */
    bool isRegister;  /* and so can be written */
    bool mayBePredicate, mayBeNumber;
} PtxValue;

typedef enum { PTX_SCALAR, PTX_PAIR, PTX_VECTOR, PTX_ADDRESS } PtxForm; /* a, d|p, {a, b} and [a] */

typedef struct {
    PtxForm form;
    int count;
    PtxValue values[MAX_PTX_ELEMENTS];
} PtxOperand;

typedef struct {
    const char *mnemonic;
    int count;
    PtxOperand operands[MAX_PTX_OPERANDS];
} PtxInstruction;

/* What the C++ needs of the code around it. */
typedef enum { READS_CARRY = 1, WRITES_CARRY = 2, USES_BARRIERS = 4, EXITS = 8 } PtxNeed;

typedef enum { ROW_FOUND, NO_SUCH_MNEMONIC, NO_SUCH_OPERANDS } PtxMatch;

/* Appends one C++ statement, and adds to `needs`. The names of the statement's variables start with `prefix`. */
PtxMatch appendPtxInstruction(GString *code, const PtxInstruction *instruction, const char *prefix, unsigned *needs);

/* The C++ of a special register, which the caller frees, or NULL. */
char *specialPtxRegister(const char *name);

bool hasPtxOpcode(Token opcode);
