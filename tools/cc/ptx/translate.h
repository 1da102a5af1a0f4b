/* Turns the PTX of one asm statement into C++ statements, on one line. Operand N is the variable `prefix`N, and each
 * register is another; all have the type ambi::ptx::Register. The caller declares the operands and the carry flag. */
#pragma once

#include "registers.h"
#include "statement.h"

enum { MAX_PTX_BYTES = 1 << 20, MAX_PTX_REGISTERS = 4096 }; /* of one statement */
enum { MAX_PTX_OPERATORS = 100 };                           /* of one operand, with its parentheses */

typedef struct {
    char *prefix;
    GString *declarations, *code;
    unsigned needs; /* PtxNeed. READS_CARRY is for a flag that the statement itself may not have written */
    char *lack;     /* such as "the PTX instruction wgmma.fence.sync.aligned", or NULL; the rest is then unfinished */
} Translation;

/* Registers that are in scope at the statement's end stay in `registers`. With none, any plain name is taken for a
 * register that another statement declares. */
Translation translatePtx(const AsmStatement *statement, PtxRegisters *registers);
void clearTranslation(Translation *translation);
